// Keeps the keyboard's focus near a control that has gone, where the browser would drop it to the top.

/** @type {HTMLElement[]} The element with the focus, and all around it. */
let around = [];

document.addEventListener("focusin", (event) => {
  around = event.composedPath().filter((it) => it instanceof HTMLElement);
});

function rescue() {
  const [last] = around;
  const isLost = [last, document.body].some((it) => it === document.activeElement);
  if (!last || !isLost || last.checkVisibility()) return;
  const near = around.find((it) => it.checkVisibility() && it.matches("[tabindex], section"));
  if (near && !near.hasAttribute("tabindex")) near.tabIndex = -1;
  near?.focus({ preventScroll: true });
}

// Looking at once would lay the page out after every change.
const observer = new MutationObserver(() => requestAnimationFrame(rescue));
observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden"] });
