// Stepping through the study, by buttons and by keys.

import { byId, enable } from "./dom.js";
import { enqueue, on } from "./errors.js";
import * as session from "./session.js";
import { locate } from "./study/changes.js";
import { revert } from "./editor/notes.js";
import { events } from "./study/study.js";
import { mode } from "./tabs.js";

/** @import { Node } from "./study/node.js" */

/**
 * @param {number} direction
 * @returns {Node | undefined} the step beyond an end of the line, past a set-up or into moves that are new
 */
function beyond(direction) {
  const { node } = session.shown() ?? {};
  if (mode()?.skips) return undefined;
  return direction < 0 ? node?.parent?.step : node?.branches[0];
}

/** Says where the game stands, and greys out the buttons that lead nowhere. */
export function showSteps() {
  const { moves = [], ply = 0, opening } = session.view() ?? {};
  const last = moves[ply - 1];
  const where = last ? `Move ${ply} of ${moves.length}: ${last.player} ${last.name}` : "Start";
  byId("where").textContent = moves.length > 0 ? where : "";
  byId("opening").textContent = opening ?? "";
  const has = (/** @type {number} */ direction) =>
    Boolean(mode()?.steps?.has(direction) || beyond(direction));
  enable("first", ply > 0);
  enable("undo", ply > 0 || has(-1));
  enable("redo", ply < moves.length || has(1));
  enable("last", ply < moves.length);
}

/**
 * Undoes or redoes one of the mode's own steps, or else a move.
 * @param {number} direction
 */
async function step(direction) {
  const { steps, skips } = mode() ?? {};
  if (steps?.has(direction)) return steps.take(direction);
  const { moves = [], ply = 0 } = session.view() ?? {};
  const next = moves[ply + direction];
  const target = ply + direction * (next && skips?.(next.player) ? 2 : 1);
  const bounded = Math.max(0, Math.min(moves.length, target));
  const node = beyond(direction);
  if (bounded !== ply) await session.seek(bounded);
  else if (node) await session.goTo(node);
}

/**
 * Goes to the variation before or after the move on show.
 * @param {number} direction
 */
function sidestep(direction) {
  const { node } = session.shown() ?? {};
  const siblings = node?.parent?.step?.branches ?? [];
  const other = node && siblings[siblings.indexOf(node) + direction];
  return other && session.goTo(other);
}

/** Brings back a move that has just been deleted here, or else takes a step back. Neither loses anything. */
function undo() {
  const { study, node } = session.shown() ?? {};
  const edit = study?.edits.at(-1);
  const place = study && edit?.name === "deletion" && locate(study.root, edit.address).step;
  return place === node && !mode()?.steps?.has(-1) ? revert() : step(-1);
}

// This is no action of its own, which would clear the message of the tab that has just failed.
byId("modes").addEventListener("change", showSteps);
on("first", "click", () => enqueue(() => session.seek(0)));
on("undo", "click", () => enqueue(() => step(-1)));
on("redo", "click", () => enqueue(() => step(1)));
on("last", "click", () => enqueue(() => session.seek(session.view()?.moves.length ?? 0)));
for (const name of ["edit", "remote"]) events.addEventListener(name, showSteps);

document.addEventListener("keydown", (event) => {
  const work = workOf(event);
  if (!work) return;
  event.preventDefault();
  enqueue(work);
});

/**
 * @param {KeyboardEvent} event
 * @returns {(() => unknown) | undefined} nothing for a key that is not ours
 */
function workOf({ key, target, defaultPrevented, altKey, ctrlKey, metaKey, shiftKey }) {
  const within = (/** @type {string} */ selector) =>
    target instanceof Element && target.closest(selector);
  if (defaultPrevented || altKey || within("textarea, dialog, [type=number]")) return undefined;
  if (key === "Backspace") return () => step(shiftKey ? 1 : -1);
  if (ctrlKey || metaKey)
    return { z: shiftKey ? () => step(1) : undo, y: () => step(1) }[key.toLowerCase()];
  // Left and Right step wherever the focus is. A list or a row of choices still has Up and Down.
  const across = within("[type=range]") ? undefined : { ArrowLeft: -1, ArrowRight: 1 }[key];
  const down = within("#moves, #stage") ? { ArrowUp: -1, ArrowDown: 1 }[key] : undefined;
  const arrow = within("#moves") ? undefined : mode()?.arrow;
  const end = within("#moves, #stage") ? { Home: "first", End: "last" }[key] : undefined;
  if (end) return () => byId(end).click();
  if (across) return () => (arrow ?? step)(across);
  return down ? () => sidestep(down) : undefined;
}
