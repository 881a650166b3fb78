// A study: a tree of variations that is stored as it changes.

import { Refusal } from "../refusal.js";
import { adding, addressOf, merge, setting } from "./changes.js";
import { Node, colourOf, pointOf } from "./node.js";
import { joined, parse, write, written } from "./sgf.js";
import * as store from "./store.js";

/** @import { Change } from "./changes.js" */
/** @import { Game, Player, StudyInfo, View } from "../types.js" */

/** The latest version of the format that this page knows. */
const VERSION = 1;

/** More changes than this are folded into the study's text when it is next opened. */
const MOST_CHANGES = 100;

/** How many moves stand in for a title. */
const TITLE_MOVES = 8;

/** Fires `edit` when any study changes, `remote` if another tab has done that, and `stored` after a write. */
export const events = new EventTarget();

/**
 * The studies that the browser would not store. They last only as long as this tab.
 * @type {Map<string, Study>}
 */
export const unsaved = new Map();

/**
 * Something that the user has done to a study.
 * @typedef {object} Edit
 * @property {string} name its kind
 * @property {string} address that of its node
 * @property {Change} undo
 * @property {() => Change} redo asked for just before it is undone
 */

export class Study {
  root = new Node();
  /** @type {Edit[]} The latest is the last. */
  edits = [];
  /** @type {{ edit: Edit, redo: Change }[]} Those that have been undone. */
  reverted = [];
  /** Whether the store has its whole text, so that a change is enough. */
  isStored = false;
  /** @type {Map<number, boolean>} Each stored text that the tree has, and whether it was whole. */
  #known = new Map();
  /** Ends once the latest change has been stored, or has failed to be. */
  #saving = Promise.resolve();
  #catchingUp = Promise.resolve();

  /**
   * @param {Game} game
   * @param {Partial<StudyInfo>} info
   */
  constructor(game, info = {}) {
    /** @type {StudyInfo} */
    this.info = { id: store.newId(), game, title: "", time: 0, isKept: false, ...info };
  }

  /**
   * @param {Game} game
   * @param {Uint8Array} text
   * @param {Partial<StudyInfo>} [info]
   * @returns {Study}
   */
  static of(game, text, info) {
    const study = new Study(game, info);
    study.#apply(text);
    return study;
  }

  /**
   * A study without moves, which starts where a game does.
   * @param {View} view
   * @returns {Study}
   */
  static at({ game, start, turn }) {
    const cells = start
      .split("/")
      .flatMap((stones, row) => [...stones].map((stone, column) => ({ stone, row, column })));
    const points = (/** @type {string} */ side) =>
      cells.filter(({ stone }) => stone === side).map(pointOf);
    const setUp = Object.entries({ AB: points("x"), AW: points("o") }).filter(([, it]) => it[0]);
    if (setUp.length > 0 || turn === "o") setUp.push(["PL", [colourOf(turn)]]);
    return Study.of(game, joined([`(;${game.heading}${written(setUp)})`]));
  }

  /**
   * @param {string} id
   * @returns {Promise<Study | undefined>}
   */
  static async load(id) {
    if (unsaved.has(id)) return unsaved.get(id);
    // A browser that refuses storage has no studies.
    const info = await store.info(id).catch(() => undefined);
    if (!info) return undefined;
    const [study, texts] = [new Study(info.game, info), await store.texts(id)];
    study.#take(await fetched(texts));
    if (!study.root.value("FV")) return undefined;
    study.isStored = true;
    // If this fails, the texts stay as they are.
    if (texts.length > MOST_CHANGES) store.fold(texts, study.text()).catch(() => {});
    return study;
  }

  /** @returns {Uint8Array<ArrayBuffer>} */
  text() {
    return joined([...write(this.root, ["(;"]), ")\n"]);
  }

  /** @returns {string} */
  title() {
    const names = [];
    for (let node = this.root.branches[0]; node?.stone; node = node.branches[0])
      if (names.push(node.name(this.info.game)) === TITLE_MOVES) break;
    return this.root.value("GN")?.trim() || this.info.file || names.join(" ") || "A position";
  }

  /**
   * @param {Node} node
   * @returns {boolean} whether it has been neither deleted, nor replaced when the tree was made again
   */
  has(node) {
    return node.path.every((it) => it.parent?.children.includes(it) ?? it === this.root);
  }

  /** @returns {Node} the node that the file names, or else the first fork or the end of the game */
  opening() {
    let node = [...this.root.notable()].findLast((it) => it.isStep && it.value("FS"));
    if (node) return node;
    node = this.root;
    for (let [only, other] = node.branches; only && !other; [only, other] = node.branches)
      node = only;
    return node;
  }

  /**
   * Writes down the side to move at an anchor, if only its first branch tells. The results that are stored
   * there must not come to mean another position when the branches change.
   * @param {Node} anchor
   * @param {Player} turn
   */
  pinTurn(anchor, turn) {
    const isPlain = !anchor.hasSetUp && anchor.branches.every(({ stone }) => stone[0] !== "W");
    if (!isPlain && !anchor.value("PL")) this.change([setting(anchor, "PL", [colourOf(turn)])]);
  }

  /**
   * Adds the moves that do not follow a node yet.
   * @param {Node} node
   * @param {string[]} stones
   * @returns {Node[]} their nodes
   */
  add(node, stones) {
    const found = follow(node, stones);
    if (found.length === stones.length) return found;
    this.change([adding(found.at(-1) ?? node, stones.slice(found.length))]);
    return follow(node, stones);
  }

  /**
   * Makes an edit of the user's. Typing at one place is undone as a whole.
   * @param {Node} node
   * @param {string} name
   * @param {Change[]} changes
   * @param {() => Change[]} undoing called once they have been made
   * @returns {Edit}
   */
  edit(node, name, changes, undoing) {
    const [last, address, text] = [this.edits.at(-1), addressOf(node), joined(changes)];
    this.info.isKept = true;
    this.#apply(text);
    const goesOn = name.startsWith("typing") && last?.name === name && last.address === address;
    const undo = (goesOn && this.edits.pop()?.undo) || joined(undoing());
    const edit = { name, address, undo, redo: () => text };
    this.edits.push(edit);
    this.#announce(text);
    return edit;
  }

  /** @param {Edit} edit */
  revert(edit) {
    if (!this.edits.includes(edit)) return;
    this.edits = this.edits.filter((it) => it !== edit);
    this.reverted.push({ edit, redo: edit.redo() });
    this.change([edit.undo]);
  }

  /** @returns {Edit | undefined} the edit that was undone last, once it has been made again */
  restore() {
    const { edit, redo } = this.reverted.pop() ?? {};
    if (!edit || !redo) return undefined;
    this.edits.push(edit);
    this.change([redo]);
    return edit;
  }

  /** @param {Change[]} changes */
  change(changes) {
    const text = joined(changes);
    this.#apply(text);
    this.#announce(text);
  }

  /**
   * Stores a change, or the whole study if the store lacks that.
   * @param {Change} [change]
   */
  save(change) {
    const { info } = this;
    const text = this.isStored && change ? change : this.text();
    const isWhole = text !== change;
    [info.title, info.time, info.binned, this.isStored] = [
      this.title(),
      Date.now(),
      undefined,
      true,
    ];
    const stored = (/** @type {number} */ number) => {
      this.#known.set(number, isWhole);
      if (isWhole && this.isStored) unsaved.delete(info.id);
    };
    const refused = () => {
      this.isStored = false;
      unsaved.set(info.id, this);
    };
    const done = store.append(info, text, isWhole).then(stored, refused);
    return (this.#saving = done.then(() => void events.dispatchEvent(new Event("stored"))));
  }

  /** Takes in what other tabs have stored. */
  catchUp() {
    const work = () => this.#catchUp();
    return (this.#catchingUp = this.#catchingUp.then(work, work));
  }

  /**
   * The store's order is the true one. Where a text comes before one that the tree has already, the tree is
   * therefore made again from all of them.
   * @returns {Promise<void>}
   */
  async #catchUp() {
    const saving = this.#saving;
    await saving;
    const [info, texts] = await Promise.all([store.info(this.info.id), store.texts(this.info.id)]);
    this.info.isKept ||= info?.isKept ?? false;
    const first = texts.findIndex(({ number, isWhole }) => this.#known.get(number) !== isWhole);
    if (first < 0 || !this.isStored) return;
    const isInOrder = texts.slice(first).every(({ number }) => !this.#known.has(number));
    const news = await fetched(isInOrder ? texts.slice(first) : texts);
    // A change that was made meanwhile is not among those texts.
    if (saving !== this.#saving) return this.#catchUp();
    this.#take(news);
    events.dispatchEvent(new Event("remote"));
  }

  /** @param {Change} text */
  #announce(text) {
    this.save(text);
    events.dispatchEvent(new Event("edit"));
  }

  /** @param {Awaited<ReturnType<typeof fetched>>} texts */
  #take(texts) {
    for (const { number, isWhole, text } of texts) {
      this.#apply(text);
      this.#known.set(number, isWhole);
    }
  }

  /** @param {Uint8Array} text changes, or a whole study, which alone has a version */
  #apply(text) {
    for (const root of parse(text)) {
      const version = root.value("FV");
      if (Number(version) > VERSION) {
        const help = "close every tab of this page, and open it again";
        throw new Refusal({ error: "a later version of the page has stored this study", help });
      }
      if (version) this.root = root;
      else merge(this.root, root);
    }
  }
}

/**
 * The texts from the last whole one on, with their bytes at hand.
 * @param {store.Stored[]} texts
 */
function fetched(texts) {
  const needed = texts.slice(
    Math.max(
      0,
      texts.findLastIndex(({ isWhole }) => isWhole),
    ),
  );
  const bytes = async (/** @type {store.Stored} */ { text }) =>
    text instanceof Blob ? new Uint8Array(await text.arrayBuffer()) : text;
  return Promise.all(needed.map(async (it) => ({ ...it, text: await bytes(it) })));
}

/**
 * The nodes that moves lead to, as far as the tree has them.
 * @param {Node} node
 * @param {string[]} stones
 * @param {Node[]} preferred where a node has the same move twice
 * @returns {Node[]}
 */
export function follow(node, stones, preferred = []) {
  const nodes = [];
  for (const stone of stones) {
    const twins = node.branches.filter((branch) => branch.stone === stone);
    const next = twins.find((twin) => preferred.includes(twin)) ?? twins[0];
    if (!next) break;
    nodes.push((node = next));
  }
  return nodes;
}
