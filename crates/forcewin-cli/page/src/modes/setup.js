// Set up: placing stones freely, and opening text or a file.

import { Refusal } from "../api.js";
import * as board from "../board.js";
import { byId, choose, chosen } from "../dom.js";
import { attempt, on } from "../errors.js";
import { fromHash } from "../link.js";
import * as session from "../session.js";

/** @import { Mode } from "../types.js" */

/**
 * The stones on the board, which on the way to a position need not be one.
 * @type {string[][]}
 */
let draft = [];
/** The address of the latest edit. The game from before the first one is kept for the Back button. */
let edited = "";

/** @type {Mode} */
export const setup = {
  show({ position }) {
    draft = position.board.split("/").map((row) => [...row]);
    choose("mover", position.turn);
    board.headline("Click a cell to place a stone, or again to take it away.", null);
    draw();
  },

  async pick({ row, column }) {
    const brush = chosen("brush");
    const stack = draft.map((cells) => cells[column]);
    const free = stack.lastIndexOf(".");
    // With gravity a new stone lands on the stack, and an emptied cell closes up.
    const falls = session.view()?.game.gravity;
    const at = falls && stack[row] === "." ? free + Number(brush === ".") : row;
    if (at < stack.length) stack[at] = stack[at] === brush ? "." : brush;
    if (falls) stack.sort((a, b) => Number(a !== ".") - Number(b !== "."));
    draft.forEach((cells, index) => (cells[column] = stack[index] ?? "."));
    await submit();
  },
};

on("mover", "change", submit);

/** @returns {string} the draft as a board */
function draw() {
  const text = draft.map((row) => row.join("")).join("/");
  board.draw({
    board: text,
    open: draft.flatMap((cells, row) => cells.map((_, column) => ({ row, column }))),
  });
  return text;
}

async function submit() {
  const turn = chosen("mover") === "o" ? "o" : "x";
  try {
    const { game } = session.spec();
    await session.open(
      { game, start: draw(), turn, moves: [], ply: null },
      location.hash !== edited,
    );
    edited = location.hash;
  } catch (error) {
    // The server speaks of the board as a line of text, which nobody has seen.
    if (!(error instanceof Refusal && error.problem.line)) throw error;
    const help =
      "change the stones or the side to move; until then, the other tabs keep the last position";
    throw new Refusal({ error: `this is no position yet: ${error.problem.error}`, help });
  }
}

/**
 * Opens text or a file from the form, the clipboard or a drop.
 * @param {() => void} onOpened
 */
export function acceptInput(onOpened) {
  const [text, file] = [byId("text", HTMLTextAreaElement), byId("file", HTMLInputElement)];
  /** @param {Blob | undefined} input */
  const read = async (input) => {
    const link = /^\s*http\S*(#game=\S+)\s*$/.exec((await input?.slice(0, 8192).text()) ?? "")?.[1];
    if (input) await (link ? session.open(fromHash(link)) : session.read(input)).then(onOpened);
  };
  /** @param {DataTransfer | null} data */
  const contents = (data) => data?.files[0] ?? new Blob([data?.getData("text/plain") ?? ""]);

  on("read", "click", () => read(new Blob([text.value])));
  on("choose", "click", () => file.click());
  on("file", "change", () => read(file.files?.[0]).finally(() => (file.value = "")));
  document.addEventListener("paste", (event) => {
    const isTyping = event.target === text || byId("custom", HTMLDialogElement).open;
    if (!isTyping) attempt(() => read(contents(event.clipboardData)));
  });
  for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(name, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", name === "dragover");
      if (name === "drop") attempt(() => read(contents(event.dataTransfer)));
    });
  }
}
