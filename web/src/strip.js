// A strip along the moves of a game: a bar up where x has a forced win, and down where o has.

import { byId, make } from "./dom.js";
import { enqueue } from "./errors.js";
import * as session from "./session.js";

/** @import { Place } from "./types.js" */

/**
 * @param {Place} place
 * @returns {string} what is proved about the position
 */
export function standing({ favours }) {
  if (favours === "draw") return "a draw with best play";
  return favours === "unknown" ? "nothing is proved" : `${favours} has a forced win`;
}

/**
 * @param {Place} place
 * @returns {boolean} whether the next move is proved to have made things worse
 */
export function isSlip({ verdict }) {
  return verdict === "missed" || verdict === "given-away";
}

/**
 * @param {Place[]} places
 * @param {number} ply
 */
export function drawStrip(places, ply) {
  const bars = places.map((place, index) => {
    const title = `${index ? `After move ${index}` : "At the start"}: ${standing(place)}`;
    const flag = isSlip(place) ? "slip" : place.verdict === "unconfirmed" ? "doubt" : "";
    const bar = make("span", { class: `${place.favours} ${flag}`, title });
    if (index === ply) bar.ariaCurrent = "step";
    bar.addEventListener("pointerdown", () => enqueue(() => session.seek(index)));
    return bar;
  });
  byId("bars").replaceChildren(...bars);
  byId("strip").hidden = places.length < 2;
}
