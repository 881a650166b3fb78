// Set up: placing stones freely.

import * as api from "../api.js";
import * as board from "../board.js";
import { choose, chosen } from "../dom.js";
import { enqueue, on } from "../errors.js";
import { keep, kept } from "../kept.js";
import { showSteps } from "../steps.js";
import { Refusal } from "../refusal.js";
import * as session from "../session.js";

/** @import { Draft, Drafts, Mode } from "../types.js" */

/** So many edits can be undone. */
const MOST_DRAFTS = 200;

/**
 * The edits so far. A draft need not be a legal position.
 * @type {Drafts}
 */
let drafts = kept.drafts ?? { game: "", all: [], at: 0, shown: "" };
/** Ends when the position or the tab changes. */
let lifetime = AbortSignal.abort();
/** The address of the latest edit. The game from before the first one is kept for the Back button. */
let edited = "";

/** @type {Mode} */
export const setup = {
  show({ game, position }, signal) {
    lifetime = signal;
    if (drafts.game !== game.name) drafts = { game: game.name, all: [], at: 0, shown: "" };
    // An unfinished draft stays for as long as the game does, and after that it is one undo away.
    const shown = `${position.board} ${position.turn}`;
    const own = { board: position.board, mover: position.turn, spec: session.whole() };
    const { spec } = draft();
    // Another move of the same game is no edit, so Undo goes on through that game's moves.
    if (isOnShow() || (spec && session.key(spec) === session.key(own.spec)))
      drafts.all[drafts.at] = own;
    else if (shown !== drafts.shown) add(own);
    drafts.shown = shown;
    board.headline("Click a cell to place a stone, or again to take it away.", null);
    draw();
  },

  async pick({ row, column }) {
    const click = { game: drafts.game, board: draft().board, row, column, brush: chosen("brush") };
    add({ board: await api.ask("edit", click, lifetime), mover: draft().mover });
    await submit();
  },

  leave() {
    const study = session.shown()?.study;
    if (location.hash !== edited || !study?.root.hasSetUp || study.info.isKept) return;
    study.info.isKept = true;
    study.save();
  },

  isUnfinished: () => !isOnShow(),

  steps: {
    has: (direction) => drafts.all[drafts.at + direction] !== undefined,
    take(direction) {
      drafts.at += direction;
      return submit();
    },
  },
};

on("mover", "change", () => {
  // The choice waits for earlier clicks, whose answers reset the buttons.
  const mover = chosen("mover") === "o" ? "o" : "x";
  enqueue(() => {
    add({ board: draft().board, mover });
    return submit();
  });
});

/** @returns {Draft} */
function draft() {
  return drafts.all[drafts.at] ?? { board: "", mover: "x" };
}

/** @returns {boolean} whether the draft is the game's position */
function isOnShow() {
  const position = session.view()?.position;
  return position?.board === draft().board && position.turn === draft().mover;
}

/** @param {Draft} next */
function add(next) {
  if (next.board === draft().board && next.mover === draft().mover) return;
  drafts.all = [...drafts.all.slice(0, drafts.at + 1), next].slice(-MOST_DRAFTS);
  drafts.at = drafts.all.length - 1;
}

function draw() {
  const rows = draft().board.split("/");
  board.draw({
    board: draft().board,
    open: rows.flatMap((cells, row) => [...cells].map((_, column) => ({ row, column }))),
  });
  choose("mover", draft().mover);
  showSteps();
  keep({ drafts });
}

/** Makes the draft the game's position, if it is one. A draft that was a game gets its moves back. */
async function submit() {
  draw();
  lifetime.throwIfAborted();
  const { board: start, mover: turn } = draft();
  const spec = draft().spec ?? { game: drafts.game, start, turn, moves: [] };
  try {
    await session.open(spec, location.hash !== edited || session.whole().moves.length > 0);
    edited = location.hash;
  } catch (error) {
    // The error points into the board's text, which the user has never seen, so its place is dropped.
    if (!(error instanceof Refusal && error.problem.line)) throw error;
    const help =
      "change the stones or the side to move; until then, the tabs keep the last position";
    throw new Refusal({ error: `this is no position yet: ${error.problem.error}`, help });
  }
}
