// What a reload must not lose, beside the game in the address. It is no part of a link.

/** @import { Kept } from "./types.js" */

/** @type {Kept} */
export const kept = { ...history.state };

/** @param {Kept} changes */
export function keep(changes) {
  history.replaceState(Object.assign(kept, changes), "");
}

/** Takes up what was kept with the game that Back or Forward has led to. */
export function recall() {
  kept.play = history.state?.play;
}
