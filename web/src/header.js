// The controls at the top: the game, its picture and its link, and the colours.

import * as api from "./api.js";
import { byId } from "./dom.js";
import { attempt, on, say } from "./errors.js";
import { toHash } from "./link.js";
import { Refusal } from "./refusal.js";
import { download, toPng } from "./save.js";
import * as session from "./session.js";
import { mode } from "./tabs.js";
import { GAMES, gameName, sentence } from "./words.js";

/** @import { Game } from "./types.js" */

const NUMBERS = /** @type {const} */ (["columns", "rows", "k"]);
const RULES = ["gravity", "exact", "renju"];

const select = byId("game", HTMLSelectElement);
const dialog = byId("custom", HTMLDialogElement);
const field = (/** @type {string} */ id) => byId(id, HTMLInputElement);

const other = Object.assign(new Option(), { hidden: true });
select.append(...Object.entries(GAMES).map(([value, name]) => new Option(name, value)), other);

/** @param {Game} game */
export function showGame(game) {
  if (!GAMES[game.name])
    [other.text, other.value, other.hidden] = [gameName(game), game.name, false];
  select.value = game.name;
}

on("game", "change", () =>
  session.switchTo(select.value).catch((error) => {
    if (error instanceof Refusal) select.value = session.spec().game;
    throw error;
  }),
);
on("restart", "click", () => session.start(session.spec().game));
on("customise", "click", () => {
  const game = session.view()?.game;
  for (const name of NUMBERS) field(name).valueAsNumber = game?.[name] ?? 3;
  for (const name of RULES) field(name).checked = game?.name.includes(name) ?? false;
  byId("custom-error").textContent = "";
  dialog.showModal();
});
for (const closer of document.querySelectorAll("dialog .close"))
  closer.addEventListener("click", () => closer.closest("dialog")?.close());

byId("custom-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const rules = RULES.filter((name) => field(name).checked);
  const refuse = (/** @type {string} */ cause) =>
    (byId("custom-error").textContent = sentence(cause));
  if (field("renju").checked && (rules.length > 1 || field("k").valueAsNumber !== 5))
    return refuse("Renju needs 5 in a row, and neither of the other two boxes");
  const name = [...NUMBERS.map((name) => field(name).valueAsNumber), ...rules].join();
  session.switchTo(name).then(
    () => dialog.close(),
    (error) => refuse(error.message),
  );
});

/** The address and the picture have the last finished position, which is not the one on the board. */
function requireAPosition() {
  if (!mode()?.isUnfinished?.()) return;
  const help = "change the stones or the side to move, or undo";
  throw new Refusal({ error: "this is no position yet, so it cannot be shared", help });
}

on("picture", "click", async () => {
  byId("saver", HTMLDialogElement).close();
  requireAPosition();
  const svg = await api.ask(
    "picture",
    session.spec(mode()?.path?.()),
    new AbortController().signal,
  );
  download(await toPng(svg), "forcewin.png");
});

on("copy", "click", async () => {
  requireAPosition();
  const { puzzle, ...game } = session.whole();
  // Whoever gets a puzzle wants it unsolved. Any other tab shows a plain game.
  const isPuzzle = puzzle !== undefined && document.body.dataset.tab === "puzzle";
  const link = new URL(
    toHash(isPuzzle ? { ...game, moves: [], ply: 0, puzzle } : game),
    location.href,
  ).href;
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    // Plain HTTP has no clipboard, and a user may have denied it.
    return say("note", {
      error: "the browser keeps its clipboard shut, so copy this",
      excerpt: link,
    });
  }
  byId("copy").textContent = "Copied";
  setTimeout(() => (byId("copy").textContent = "Copy link"), 1500);
});

const root = document.documentElement;
attempt(() => (root.dataset.theme = localStorage.getItem("theme") ?? ""));
on("theme", "click", () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  localStorage.setItem("theme", root.dataset.theme);
});
