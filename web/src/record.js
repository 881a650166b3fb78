// The list of moves, and stepping through it.

import { byId, enable, make, reveal } from "./dom.js";
import { button, enqueue, on } from "./errors.js";
import * as session from "./session.js";
import { mode } from "./tabs.js";

/** @import { View } from "./types.js" */

/** @param {View} view */
export function showRecord({ moves, ply }) {
  const list = byId("moves");
  const hadFocus = list.contains(document.activeElement);
  const labels = moves.map(({ name, player }, index) => [
    make("small", {}, `${index + 1}.`),
    `${player} ${name}`,
  ]);
  const buttons = [["Start"], ...labels].map((label, index) => {
    const element = button(() => session.seek(index), ...label);
    // One stop for the Tab key is enough, since the arrow keys step through the list.
    if (index === ply) element.ariaCurrent = "step";
    else element.tabIndex = -1;
    return element;
  });
  list.replaceChildren(...buttons.map((element) => make("li", {}, element)));
  const current = buttons[ply];
  if (current) reveal(list, current);
  if (hadFocus) current?.focus();
  const last = moves[ply - 1];
  const where = last ? `Move ${ply} of ${moves.length}: ${last.player} ${last.name}` : "Start";
  byId("where").textContent = moves.length > 0 ? where : "";
  showSteps();
}

/** Greys out the buttons that lead nowhere. */
export function showSteps() {
  const { moves = [], ply = 0 } = session.view() ?? {};
  enable("first", ply > 0);
  enable("undo", ply > 0 || (mode()?.steps?.has(-1) ?? false));
  enable("redo", ply < moves.length || (mode()?.steps?.has(1) ?? false));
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
  if (bounded !== ply) await session.seek(bounded);
}

on("modes", "change", showSteps);
on("first", "click", () => session.seek(0));
on("undo", "click", () => enqueue(() => step(-1)));
on("redo", "click", () => enqueue(() => step(1)));
on("last", "click", () => session.seek(session.view()?.moves.length ?? 0));

document.addEventListener("keydown", (event) => {
  const direction = directionOf(event);
  if (direction === 0) return;
  event.preventDefault();
  const arrow = mode()?.arrow;
  const isModes = event.key.startsWith("Arrow") && !byId("moves").contains(document.activeElement);
  if (arrow && isModes) arrow(direction);
  else enqueue(() => step(direction));
});

/**
 * @param {KeyboardEvent} event
 * @returns {number} -1 to undo, 1 to redo, or 0 for a key that is not ours
 */
function directionOf({ key, target, defaultPrevented, altKey, ctrlKey, metaKey, shiftKey }) {
  const within = (/** @type {string} */ selector) =>
    target instanceof Element && target.closest(selector);
  if (defaultPrevented || altKey || within("textarea, dialog, #entry")) return 0;
  if (key === "Backspace") return shiftKey ? 1 : -1;
  if (ctrlKey || metaKey) return { z: shiftKey ? 1 : -1, y: 1 }[key.toLowerCase()] ?? 0;
  return within("input, select") ? 0 : ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0);
}
