// The tabs, of which one at a time has the board.

import * as board from "./board.js";
import { byId, choose, chosen } from "./dom.js";
import { attempt, isCancelled, on } from "./errors.js";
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

/** Has the tab take the next game as it would on being opened, and not as a step in its own work. */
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
  byId("pass").hidden = !(view.game.renju && !view.position.over && next.pass);
  run(() => next.show(view, lifetime.signal));
}

/**
 * Runs a mode's work. After a failure, its headline no longer says that it is busy.
 * @param {() => unknown} work
 */
export function run(work) {
  return attempt(async () => {
    try {
      await work();
    } catch (error) {
      if (!isCancelled(error)) board.giveUp();
      throw error;
    }
  });
}

on("modes", "change", refresh);
