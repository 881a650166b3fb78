// Set up: placing stones freely, and opening text or a file.

import { Refusal, edit } from "../api.js";
import * as board from "../board.js";
import { byId, choose, chosen } from "../dom.js";
import { attempt, enqueue, on } from "../errors.js";
import { fromHash } from "../link.js";
import * as session from "../session.js";

/** @import { Mode } from "../types.js" */

/** The stones on the board, which on the way to a position need not be one. */
let draft = "";
/** Ends when the position or the tab changes. */
let lifetime = AbortSignal.abort();
/** The address of the latest edit. The game from before the first one is kept for the Back button. */
let edited = "";

/** @type {Mode} */
export const setup = {
  show({ position }, signal) {
    [draft, lifetime] = [position.board, signal];
    choose("mover", position.turn);
    board.headline("Click a cell to place a stone, or again to take it away.", null);
    draw();
  },

  async pick({ row, column }) {
    const { game } = session.spec();
    draft = await edit({ game, board: draft, row, column, brush: chosen("brush") }, lifetime);
    draw();
    await submit(chosen("mover"));
  },
};

on("mover", "change", () => {
  // The choice waits for earlier clicks, whose answers reset the buttons.
  const mover = chosen("mover");
  enqueue(() => submit(mover));
});

function draw() {
  const rows = draft.split("/");
  board.draw({
    board: draft,
    open: rows.flatMap((cells, row) => [...cells].map((_, column) => ({ row, column }))),
  });
}

/** @param {string} mover */
async function submit(mover) {
  lifetime.throwIfAborted();
  const turn = mover === "o" ? "o" : "x";
  try {
    const { game } = session.spec();
    await session.open(
      { game, start: draft, turn, moves: [], ply: null },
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
