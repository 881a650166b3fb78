// The tabs, of which one at a time has the board.

import * as board from "./board.js";
import { byId, choose, chosen } from "./dom.js";
import { attempt, on } from "./errors.js";
import { keep, kept } from "./kept.js";
import * as session from "./session.js";

/** @import { Mode } from "./types.js" */

/** @type {Record<string, Mode>} */
let modes = {};
/** @type {Mode | undefined} */
let shown;
let lifetime = new AbortController();
let isNewAddress = false;

/** @param {Record<string, Mode>} all by the names of their panels */
export function offer(all) {
  modes = all;
  if (kept.tab && kept.tab in modes) choose("modes", kept.tab);
}

/** @returns {Mode | undefined} the one that has the board */
export function mode() {
  return shown;
}

/** @param {string} name */
export function turnTo(name) {
  choose("modes", name);
  if (modes[name] !== shown) refresh();
}

/** Makes the next refresh call the tab's `enter`, since that game comes from a link and not the tab. */
export function enterAfresh() {
  isNewAddress = true;
}

/** Hands the position to the chosen mode, which cancels whatever was being searched. */
export function refresh() {
  const [view, tab] = [session.view(), chosen("modes")];
  const next = modes[tab];
  if (!view || !next) return;
  lifetime.abort();
  lifetime = new AbortController();
  if (next !== shown || isNewAddress) {
    isNewAddress = false;
    shown?.leave?.();
    shown = next;
    keep({ tab });
    next.enter?.(view);
  }
  document.body.dataset.tab = tab;
  for (const id of Object.keys(modes)) byId(id).hidden = id !== tab;
  byId("pass").hidden = !(view.game.passes && !view.position.over && next.play);
  run(() => next.show(view, lifetime.signal));
}

/**
 * Runs a mode's work. After a failure, its headline no longer says that it is busy.
 * @param {() => unknown} work
 */
export function run(work) {
  return attempt(work, board.giveUp);
}

on("modes", "change", refresh);
