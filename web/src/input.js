// Opening text or files, from the form, the clipboard or a drop: a link, positions, a tree, a collection of
// games or a proof.

import * as api from "./api.js";
import { byId, enable } from "./dom.js";
import { act, asking, enqueue, on, say } from "./errors.js";
import { examine } from "./files.js";
import { fromHash } from "./link.js";
import { wantReview } from "./modes/study.js";
import * as explorer from "./panel/explorer.js";
import { Refusal } from "./refusal.js";
import * as session from "./session.js";
import { colourOf } from "./study/node.js";
import { Study } from "./study/study.js";
import * as tabs from "./tabs.js";
import { counted } from "./words.js";

/** @import { Problem, Query } from "./types.js" */

const [text, file] = [byId("text", HTMLTextAreaElement), byId("file", HTMLInputElement)];
const pager = byId("entry", HTMLInputElement);

/**
 * The text or file of several positions that was opened last, and the query that reads it. It has `count`
 * positions. Position `number` was shown last, and got the address `hash`.
 * @type {{ input: Blob, query: Query, count: number, number: number, hash: string }}
 */
let opened = { input: new Blob(), query: {}, count: 0, number: 1, hash: "" };
let opening = new AbortController();

/** @param {Blob[]} inputs */
async function openAll(inputs) {
  byId("opener", HTMLDialogElement).close();
  opening.abort();
  const { signal } = (opening = new AbortController());
  /** @type {Problem[]} */
  const notes = [];
  let failures = 0;
  for (const input of inputs) {
    const name = inputs.length > 1 && input instanceof File ? `${input.name}: ` : "";
    const said = await open(input, signal).catch((error) => {
      if (!name || !(error instanceof Refusal)) throw error;
      failures++;
      return [error.problem];
    });
    notes.push(...said.map((problem) => ({ ...problem, error: name + problem.error })));
  }
  const count = inputs.length - failures;
  const others = {
    error: `opened ${counted(count, "file")}`,
    help: "Back leads to the one before",
  };
  say(failures > 0 ? "failure" : "note", ...(count > 1 ? [others] : []), ...notes);
}

/**
 * @param {Blob} given
 * @param {AbortSignal} signal
 * @returns {Promise<Problem[]>} what is worth knowing about it
 */
async function open(given, signal) {
  const { input, name, link, isProof } = await examine(given);
  if (isProof) return check(input, signal);
  if (link) {
    await session.open(fromHash(link));
    return (present(false), []);
  }
  return asking({ game: session.spec().game, name }, async (query) => {
    const { count, isDatabase, unread, problem, shelves } = await api.ask(
      "games",
      input,
      signal,
      query,
    );
    if (count > 1 || isDatabase) {
      opened = { input, query, count, number: isDatabase ? 0 : 1, hash: "" };
      showPager();
    }
    const isCollection = isDatabase || (count > 1 && name !== "");
    const notes = isDatabase ? [] : await show(input, query, true, count === 1);
    if (count <= 1 && !isDatabase) closePager();
    opened.hash = isDatabase ? "" : location.hash;
    present(count === 1 && name !== "");
    const games = shelves.reduce((sum, shelf) => sum + shelf.count, 0);
    if (!isCollection || (games === 0 && !isDatabase)) return notes;

    // A collection is of no use under a rule of which it has no games.
    const [most] = shelves.toSorted((a, b) => b.count - a.count);
    if (most && !shelves.some(({ game }) => game === session.spec().game))
      await session.switchTo(most.game);
    await explorer.add({ name: name || "Pasted games", shelves });
    const skipped = problem && {
      ...problem,
      error: `${counted(unread, "game")} could not be read; the first: ${problem.error}`,
    };
    return [
      { error: `the explorer has taken in ${counted(games, "game")}` },
      ...notes,
      ...(skipped ? [skipped] : []),
    ];
  });
}

/**
 * Shows one position of an input, with all its variations if it has a tree.
 * @param {Blob} input
 * @param {Query} query
 * @param {boolean} keepsOld
 * @param {boolean} isAlone whether the input has no other
 * @returns {Promise<Problem[]>} its warnings
 */
async function show(input, query, keepsOld, isAlone) {
  const { signal } = opening;
  const view = await api.ask("read", input, signal, query);
  if (!view.tree) {
    await session.change(async () => ({ view }), keepsOld);
    return view.warnings;
  }
  const tree = await api.file("study", input, signal, { ...query, as: view.game.name });
  const info = { file: isAlone ? query.name : undefined, isKept: isAlone };
  const study = Study.of(view.game, new Uint8Array(await tree.arrayBuffer()), info);
  if (query.turn) study.root.properties.set("PL", [colourOf(view.turn)]);
  const saved = study.save();
  await session.goTo(study.opening(), study, keepsOld);
  await saved;
  return view.warnings;
}

/**
 * @param {Blob} proof
 * @param {AbortSignal} signal
 * @returns {Promise<Problem[]>}
 */
async function check(proof, signal) {
  say("note", { error: "the proof is being checked…" });
  const { verdict, view } = await api.ask("check", proof, signal);
  // A proof of the position on show adds its result to the study.
  if (view && view.keys.at(-1) !== session.shown()?.node.key) {
    await session.change(async () => ({ view }), true);
    closePager();
  }
  if (view) present(false);
  return [{ error: verdict }];
}

/**
 * Shows what has been opened in the tab that suits it, and focuses the board for the arrow keys.
 * @param {boolean} isRecord moves that are typed mostly stand for a position, and a file of them for a game
 */
function present(isRecord) {
  const { view, line, puzzle } = session.shown() ?? {};
  const isOneLine = line?.every(({ branches }) => branches.length < 2);
  tabs.turnTo(puzzle ? "puzzle" : "study");
  if (view?.ply && isOneLine && (view.position.over || isRecord)) wantReview(true);
  byId("stage").focus({ preventScroll: true });
  window.scrollTo(0, 0);
}

function showPager() {
  const { count, number } = opened;
  byId("entries").hidden = count === 0;
  byId("entry-count").textContent = count.toLocaleString("en");
  [pager.max, pager.value] = [String(count), String(number || "")];
  enable("entry-back", number > 1);
  enable("entry-next", number < count);
}

function closePager() {
  opened = { ...opened, input: new Blob(), count: 0 };
  showPager();
}

/** @param {number} wanted */
function turnTo(wanted) {
  const { input, query, count } = opened;
  opened.number = Math.max(1, Math.min(count, Math.round(wanted) || 1));
  showPager();
  // An answer holds for this position alone, since the others may name their own rules.
  const read = async (/** @type {Query} */ query) => {
    // Whatever has been played or opened since is kept for the Back button.
    say("note", ...(await show(input, query, location.hash !== opened.hash, false)));
    opened.hash = location.hash;
  };
  // Only the first try is waited for, since a question must not hold up the queue of clicks.
  return new Promise((done) => {
    const tried = (/** @type {Query} */ query) => read(query).finally(() => done(undefined));
    act(() => asking({ ...query, number: String(opened.number) }, tried));
  });
}

/** @type {(data: DataTransfer | null) => Blob[]} */
const contents = (data) =>
  data?.files.length ? [...data.files] : [new Blob([data?.getData("text/plain") ?? ""])];

on("read", "click", () => openAll([new Blob([text.value])]));
on("choose", "click", () => file.click());
on("file", "change", () => openAll([...(file.files ?? [])]).finally(() => (file.value = "")));
on("entry", "change", () => turnTo(pager.valueAsNumber));
on("entry-back", "click", () => enqueue(() => turnTo(opened.number - 1)));
on("entry-next", "click", () => enqueue(() => turnTo(opened.number + 1)));
on("entry-close", "click", closePager);

/** @type {(event: Event) => boolean} */
const isTyping = ({ target }) =>
  target instanceof Element && target.matches("textarea, input:is([type=text], [type=number])");

document.addEventListener("paste", (event) => {
  if (!isTyping(event)) act(() => openAll(contents(event.clipboardData)));
});
for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(name, (event) => {
    document.body.classList.remove("dropping");
    if (isTyping(event) && !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", name === "dragover");
    if (name === "drop") act(() => openAll(contents(event.dataTransfer)));
  });
}
