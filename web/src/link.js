// The position in the address: #game=4,4,4&board=o.../.ox./.xxx/xooo&turn=x&moves=b4,c4&ply=1

import { Refusal } from "./refusal.js";

/** @import { Spec } from "./types.js" */

/**
 * The contest's second sample.
 * @type {Spec}
 */
export const SAMPLE = { game: "4,4,4", start: "o.../.ox./.xxx/xooo", turn: "x", moves: [] };

/**
 * @param {string} hash
 * @returns {Spec}
 */
export function fromHash(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  const [game, turn, ply, puzzle] = ["game", "turn", "ply", "puzzle"].map((name) =>
    fields.get(name),
  );
  if (fields.size === 0) return SAMPLE;
  if (!game) throw new Refusal({ error: "the link names no game" });
  if (turn && turn !== "x" && turn !== "o")
    throw new Refusal({ error: "the link's turn is neither x nor o" });
  if (ply && !/^\d{1,3}$/.test(ply))
    throw new Refusal({ error: "the link's ply is not a number of moves" });
  if (puzzle && !/^[1-9]\d?$/.test(puzzle))
    throw new Refusal({ error: "the link's puzzle is not a number of moves" });
  return {
    game,
    start: fields.get("board") ?? "empty",
    turn: turn === "x" || turn === "o" ? turn : undefined,
    moves: fields.get("moves")?.split(",").filter(Boolean) ?? [],
    ply: ply ? Number(ply) : undefined,
    puzzle: puzzle ? Number(puzzle) : undefined,
  };
}

/**
 * @param {Spec} spec as the solver has spelt it, so that nothing needs escaping
 * @returns {string}
 */
export function toHash({ game, start, turn, moves, ply, puzzle }) {
  const hasStones = /[xo]/.test(start);
  const fields = [
    `game=${game}`,
    hasStones && `board=${start}`,
    (hasStones || turn === "o") && `turn=${turn}`,
    moves.length > 0 && `moves=${moves.join(",")}`,
    ply !== moves.length && `ply=${ply}`,
    puzzle && `puzzle=${puzzle}`,
  ];
  return `#${fields.filter(Boolean).join("&")}`;
}
