// The controls at the top: the game, its picture and its link, and the colours.

import * as api from "./api.js";
import { byId } from "./dom.js";
import { attempt, on } from "./errors.js";
import { Refusal } from "./refusal.js";
import { download, toPng } from "./save.js";
import * as session from "./session.js";
import { mode } from "./tabs.js";
import { sentence } from "./words.js";

/** @import { Game } from "./types.js" */

const NUMBERS = /** @type {const} */ (["columns", "rows", "k"]);
const RULES = ["gravity", "exact", "renju"];

const select = byId("game", HTMLSelectElement);
const dialog = byId("custom", HTMLDialogElement);
const field = (/** @type {string} */ id) => byId(id, HTMLInputElement);

/** @param {Game} game */
export function showGame(game) {
  const rules = game.name.split(",").slice(NUMBERS.length);
  const other = byId("other-game", HTMLOptionElement);
  if (![...select.options].some((option) => option.value === game.name)) {
    other.text = [`${game.columns}×${game.rows}`, `${game.k} in a row`, ...rules].join(", ");
    [other.value, other.hidden] = [game.name, false];
  }
  select.value = game.name;
  for (const name of NUMBERS) field(name).valueAsNumber = game[name];
  for (const name of RULES) field(name).checked = rules.includes(name);
}

on("game", "change", () =>
  session.switchTo(select.value).catch((error) => {
    if (error instanceof Refusal) select.value = session.spec().game;
    throw error;
  }),
);
on("restart", "click", () => session.start(session.spec().game));
on("customise", "click", () => {
  byId("custom-error").textContent = "";
  dialog.showModal();
});
on("custom-cancel", "click", () => dialog.close());

byId("custom-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const parts = [
    ...NUMBERS.map((name) => field(name).valueAsNumber),
    ...RULES.filter((name) => field(name).checked),
  ];
  session.switchTo(parts.join(",")).then(
    () => dialog.close(),
    (error) => (byId("custom-error").textContent = sentence(error.message)),
  );
});

/** The address and the picture have the last finished position, which is not the one on the board. */
function requireAPosition() {
  if (!mode()?.isUnfinished?.()) return;
  const help = "change the stones or the side to move, or undo";
  throw new Refusal({ error: "this is no position yet, so it cannot be shared", help });
}

on("picture", "click", async () => {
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
  await navigator.clipboard.writeText(location.href);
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
