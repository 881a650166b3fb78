// A strip along the moves of a game: a bar up where x has a forced win, and down where o has.
// A line over it is x's chance.

import { byId, make, shape } from "../dom.js";
import { enqueue } from "../errors.js";
import * as session from "../session.js";
import { estimated } from "../words.js";

/** @import { Standing } from "../types.js" */

/**
 * @param {Standing} place
 * @returns {string} what is proved about the position, or else the estimate
 */
function standing({ favours, chance }) {
  if (favours === "draw") return "a draw with best play";
  if (favours !== "unknown") return `${favours} has a forced win`;
  return `nothing is proved${chance === null ? "" : `, and x is estimated at ${estimated(chance)}`}`;
}

/**
 * @param {Standing} place
 * @returns {boolean} whether the next move is proved to have made things worse
 */
export function isSlip({ verdict }) {
  return verdict === "missed" || verdict === "given-away";
}

/**
 * @param {Standing[]} places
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
  const hasEstimates = places.some((it) => it.favours === "unknown" && it.chance !== null);
  byId("bars").replaceChildren(...bars, ...(hasEstimates ? [graph(places)] : []));
}

/**
 * @param {Standing[]} places
 * @returns {SVGElement}
 */
function graph(places) {
  const points = places.flatMap(({ chance }, ply) => (chance === null ? [] : `${ply},${-chance}`));
  const viewBox = `-0.5 -1.15 ${places.length} 1.3`;
  const picture = shape("svg", { viewBox, preserveAspectRatio: "none" });
  picture.append(shape("polyline", { points: points.join(" ") }));
  return picture;
}
