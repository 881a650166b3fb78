// The tabs, of which one at a time has the board.

import * as board from "./board.js";
import { byId, choose, chosen } from "./dom.js";
import { attempt, isCancelling, on } from "./errors.js";
import { keep, kept } from "./kept.js";
import * as session from "./session.js";

/** @import { Mode } from "./types.js" */

/** @type {Record<string, Mode>} */
let modes = {};
/** @type {Mode | undefined} */
let shown;
let lifetime = new AbortController();
let [tab, isNewAddress] = ["study", false];

/** @param {Record<string, Mode>} all by the names of their panels */
export function offer(all) {
  modes = all;
  if (kept.tab && kept.tab in modes) prefer(kept.tab);
}

/** @param {string} name the mode that the next refresh hands the board to */
export function prefer(name) {
  tab = name;
  // The set-up has no tab, so none is chosen for it.
  choose("modes", name);
}

/** @returns {Mode | undefined} the one that has the board */
export function mode() {
  return shown;
}

/** @param {string} name */
export function turnTo(name) {
  prefer(name);
  if (modes[name] !== shown) refresh();
}

/** Makes the next refresh call the tab's `enter`, since that game comes from a link and not the tab. */
export function enterAfresh() {
  isNewAddress = true;
}

/** Hands the position to the chosen mode, which cancels whatever was being searched. */
export function refresh() {
  const [view, next] = [session.view(), modes[tab]];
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
 * Runs a mode's work. After a failure, its headline no longer says that it is busy, and it can be tried again.
 * @param {() => unknown} work
 */
export function run(work) {
  const guarded = async () => work();
  const giveUp = (/** @type {unknown} */ error) => {
    if (!isCancelling(error)) board.giveUp();
    throw error;
  };
  return attempt(() => guarded().catch(giveUp), refresh);
}

on("modes", "change", () => turnTo(chosen("modes")));
on("set-up", "click", () => turnTo("setup"));
on("setup-done", "click", () => turnTo("study"));
