// Finding and making elements. Text only ever goes in as text.

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`#${id} is missing`);
  return /** @type {T} */ (element);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * Greys a button out. Unlike `disabled`, this lets it keep the keyboard's focus.
 * @param {string} id
 * @param {boolean} isEnabled
 */
export function enable(id, isEnabled) {
  byId(id).ariaDisabled = String(!isEnabled);
}

/**
 * The value of the radio button that is chosen in a group.
 * @param {string} id
 * @returns {string}
 */
export function chosen(id) {
  return [...byId(id).querySelectorAll("input")].find((input) => input.checked)?.value ?? "";
}

/**
 * @param {string} id
 * @param {string} value
 */
export function choose(id, value) {
  for (const input of byId(id).querySelectorAll("input")) input.checked = input.value === value;
}

/**
 * Scrolls a list, and nothing around it, so that an item shows.
 * @param {HTMLElement} list
 * @param {HTMLElement} item
 */
export function reveal(list, item) {
  const least = item.offsetTop + item.offsetHeight + 8 - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, least), item.offsetTop - 8);
}

/**
 * An element of SVG.
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @returns {SVGElement}
 */
export function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}
