// Opening text or a file, from the form, the clipboard or a drop: a link, positions or a proof.

import * as api from "./api.js";
import { byId, enable } from "./dom.js";
import { act, ask, enqueue, on, say } from "./errors.js";
import { fromHash } from "./link.js";
import { Refusal } from "./refusal.js";
import * as session from "./session.js";
import * as tabs from "./tabs.js";

const [text, file] = [byId("text", HTMLTextAreaElement), byId("file", HTMLInputElement)];
const pager = byId("entry", HTMLInputElement);

/**
 * The text or file that was opened last, and the query that reads it. It has `count` positions.
 * Position `number` was shown last, and got the address `hash`.
 * @type {{ input: Blob, query: Record<string, string>, count: number, number: number, hash: string }}
 */
let opened = { input: new Blob(), query: {}, count: 0, number: 1, hash: "" };
let checking = new AbortController();

/** @param {Blob} input */
async function open(input) {
  checking.abort();
  const start = await input.slice(0, 8192).text();
  const link = /^\s*\S*?(#game=[^\s`>"]+)[\s`>"]*$/.exec(start)?.[1];
  // Only proofs come in gzip. A .pos file may start with any one byte.
  const [first, second] = new Uint8Array(await input.slice(0, 2).arrayBuffer());
  const name = input instanceof File ? input.name : "";
  const isPacked = first === 0x1f && second === 0x8b && !/\.pos$/i.test(name);
  if (isPacked || start.includes("forcewin-proof")) return check(input);
  if (link) {
    await session.open(fromHash(link));
    return present(0);
  }
  await asking({ game: session.spec().game, name }, async (query) => {
    const reading = await session.change((signal) => api.ask("read", input, signal, query), true);
    opened = { input, query, count: 0, number: 1, hash: location.hash };
    present(reading.count ?? 1);
    say("note", ...reading.warnings);
  });
}

/**
 * Reads with a query. Where that leaves the reading in doubt, it asks, and reads again with the answer.
 * @param {Record<string, string>} query
 * @param {(query: Record<string, string>) => Promise<void>} read
 */
async function asking(query, read) {
  try {
    await read(query);
  } catch (error) {
    if (!(error instanceof Refusal && error.problem.choices)) throw error;
    ask(error.problem, ({ field, value }) => asking({ ...query, [field]: value }, read));
  }
}

/** @param {Blob} proof */
async function check(proof) {
  const { signal } = (checking = new AbortController());
  say("note", { error: "the proof is being checked…" });
  // The check may have taken the place of the tab's own search.
  const { verdict, view } = await api.ask("check", proof, signal).finally(tabs.refresh);
  if (view) {
    await session.change(async () => view, true);
    present(0);
  }
  say("note", { error: verdict });
}

/**
 * Shows what has been opened in the tab that suits it, and focuses the board for the arrow keys.
 * @param {number} count how many positions it has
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
  const { input, query, count } = opened;
  opened.number = Math.max(1, Math.min(count, Math.round(wanted) || 1));
  showPager();
  // An answer holds for this position alone, since the others may name their own rules.
  await asking({ ...query, number: String(opened.number) }, async (query) => {
    // Whatever has been played or opened since is kept for the Back button.
    const isOwnWork = location.hash !== opened.hash;
    const reading = await session.change(
      (signal) => api.ask("read", input, signal, query),
      isOwnWork,
    );
    opened.hash = location.hash;
    say("note", ...reading.warnings);
  });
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
