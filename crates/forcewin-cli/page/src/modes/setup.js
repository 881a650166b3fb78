// Set up: placing stones freely, and opening text or a file.

import * as board from "../board.js";
import { byId, choose, chosen } from "../dom.js";
import { attempt, on } from "../errors.js";
import * as session from "../session.js";

/** @import { Mode } from "../types.js" */

/**
 * The stones on the board, which on the way to a position need not be one.
 * @type {string[][]}
 */
let draft = [];

/** @type {Mode} */
export const setup = {
  show({ position }) {
    draft = position.board.split("/").map((row) => [...row]);
    choose("mover", position.turn);
    board.headline("Click a cell to place a stone, or again to take it away.", null);
    draw();
  },

  async pick({ row, column }) {
    const cells = draft[row];
    if (cells) cells[column] = cells[column] === chosen("brush") ? "." : chosen("brush");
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

function submit() {
  const { game, moves } = session.spec();
  const turn = chosen("mover") === "o" ? "o" : "x";
  return session.open({ game, start: draw(), turn, moves: [], ply: null }, moves.length > 0);
}

/**
 * Opens text or a file from the form, the clipboard or a drop.
 * @param {() => void} onOpened
 */
export function acceptInput(onOpened) {
  const [text, file] = [byId("text", HTMLTextAreaElement), byId("file", HTMLInputElement)];
  /** @param {Blob | undefined} input */
  const read = async (input) => input && (await session.read(input).then(onOpened));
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
