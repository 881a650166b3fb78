// What a reload must not lose, beside the game in the address. It is no part of a link.

/** @import { Kept } from "./types.js" */

/** @type {Kept} */
export const kept = { ...history.state };

/** @param {Kept} changes */
export function keep(changes) {
  history.replaceState(Object.assign(kept, changes), "");
}

/** Restores the study's place and Play's settings after Back or Forward has led to another game. */
export function recall() {
  [kept.place, kept.play] = [history.state?.place, history.state?.play];
}
