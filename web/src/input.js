// Opening text or a file, from the form, the clipboard or a drop: a link, positions or a proof.

import * as api from "./api.js";
import { byId, enable } from "./dom.js";
import { act, enqueue, on, say } from "./errors.js";
import { fromHash } from "./link.js";
import * as session from "./session.js";
import * as tabs from "./tabs.js";

const [text, file] = [byId("text", HTMLTextAreaElement), byId("file", HTMLInputElement)];
const pager = byId("entry", HTMLInputElement);

/** What was opened last: the game that was on show then, its positions, and the one that is now. */
let opened = { input: new Blob(), game: "", count: 0, number: 1 };
let checking = new AbortController();

/** @param {Blob} input */
async function open(input) {
  checking.abort();
  const start = await input.slice(0, 8192).text();
  const link = /^\s*(?:http|file)\S*(#game=\S+)\s*$/.exec(start)?.[1];
  // Only proofs come in gzip, whose first byte this is.
  if (start.startsWith("\x1f") || start.includes("forcewin-proof")) return check(input);
  if (link) {
    await session.open(fromHash(link));
    return present(0);
  }
  const { game } = session.spec();
  const reading = await session.change((signal) => api.read(input, { game }, signal), true);
  opened = { input, game, count: 0, number: 1 };
  present(reading.count ?? 1);
  say("note", ...reading.warnings);
}

/** @param {Blob} proof */
async function check(proof) {
  const { signal } = (checking = new AbortController());
  say("note", { error: "the proof is being checked…" });
  // The check may have taken the place of the tab's own search.
  const { verdict, view } = await api.check(proof, signal).finally(tabs.refresh);
  if (view) {
    await session.change(async () => view, true);
    present(0);
  }
  say("note", { error: verdict });
}

/**
 * Brings what has been opened into sight, with the arrow keys for its moves.
 * @param {number} count its positions
 */
function present(count) {
  const view = session.view();
  // Moves that are typed mostly stand for a position, and a file of moves for a game.
  const isRecord = count === 1 && opened.input instanceof File;
  const isWholeGame = view && view.moves.length > 0 && (view.position.over || isRecord);
  tabs.turnTo(session.whole().puzzle ? "puzzle" : isWholeGame ? "review" : "solve");
  opened.count = count;
  showPager();
  byId("stage").focus({ preventScroll: true });
  window.scrollTo(0, 0);
}

function showPager() {
  const { count, number } = opened;
  byId("entries").hidden = count < 2;
  byId("entry-count").textContent = count.toLocaleString("en");
  [pager.max, pager.valueAsNumber] = [String(count), number];
  enable("entry-back", number > 1);
  enable("entry-next", number < count);
}

/** @param {number} wanted */
async function turnTo(wanted) {
  const { input, game, count } = opened;
  opened.number = Math.max(1, Math.min(count, Math.round(wanted) || 1));
  showPager();
  const query = { game, number: String(opened.number) };
  const { warnings } = await session.change((signal) => api.read(input, query, signal), false);
  say("note", ...warnings);
}

/** @param {DataTransfer | null} data */
const contents = (data) => data?.files[0] ?? new Blob([data?.getData("text/plain") ?? ""]);

on("read", "click", () => open(new Blob([text.value])));
on("choose", "click", () => file.click());
on("file", "change", () => file.files?.[0] && open(file.files[0]).finally(() => (file.value = "")));
on("entry", "change", () => turnTo(pager.valueAsNumber));
on("entry-back", "click", () => enqueue(() => turnTo(opened.number - 1)));
on("entry-next", "click", () => enqueue(() => turnTo(opened.number + 1)));
on("entry-close", "click", () => {
  opened = { ...opened, input: new Blob(), count: 0 };
  showPager();
});
document.addEventListener("paste", (event) => {
  const isTyping = event.target instanceof Element && event.target.closest("#text, #entry, dialog");
  if (!isTyping) act(() => open(contents(event.clipboardData)));
});
for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(name, (event) => {
    event.preventDefault();
    document.body.classList.toggle("dropping", name === "dragover");
    if (name === "drop") act(() => open(contents(event.dataTransfer)));
  });
}
