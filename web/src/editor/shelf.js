// The studies in the browser: their list, saving one as a file, and a warning if one could not be stored.

import * as api from "../api.js";
import { byId, make } from "../dom.js";
import { attempt, button, cross, enqueue, on } from "../errors.js";
import { Refusal } from "../refusal.js";
import { download } from "../save.js";
import * as session from "../session.js";
import { turnTo } from "../tabs.js";
import { gameName } from "../words.js";
import { type } from "./notes.js";
import * as store from "../study/store.js";
import { Study, events, unsaved } from "../study/study.js";

/** @import { StudyInfo } from "../types.js" */

/** Of the links and games that were only looked at, so many of the latest stay. */
const MOST_GLANCED = 20;

/** A study that was deleted can be brought back for so many days. */
const BIN_DAYS = 30;

const title = byId("title", HTMLInputElement);

async function list() {
  const stored = await store.studies().catch(() => []);
  const all = [
    ...[...unsaved.values()].map(({ info }) => info),
    ...stored.filter(({ id }) => !unsaved.has(id)),
  ];
  const rows = all
    .sort((a, b) => Number(!!a.binned) - Number(!!b.binned))
    .map((info) => {
      const when = new Date(info.time).toLocaleString([], {
        dateStyle: "medium",
        timeStyle: "short",
      });
      const details = make(
        "small",
        {},
        [
          info.file !== info.title && info.file,
          gameName(info.game),
          info.binned ? "deleted; opening it brings it back" : when,
        ]
          .filter(Boolean)
          .join(", "),
      );
      const bin = cross(
        () => remove(info),
        `Delete ${info.title}${info.binned ? " for good" : ""}`,
      );
      return make(
        "li",
        {},
        button(() => open(info), make("span", {}, info.title), details),
        bin,
      );
    });
  byId("studies").replaceChildren(...rows);
}

/** @param {StudyInfo} info */
async function open({ id }) {
  byId("opener", HTMLDialogElement).close();
  const shown = session.shown()?.study;
  const study = shown?.info.id === id ? shown : await Study.load(id);
  if (!study) throw new Refusal({ error: "this study has been deleted in another tab" });
  if (study.info.binned) await store.relabel(Object.assign(study.info, { binned: undefined }));
  await session.goTo(study.opening(), study);
  turnTo("study");
}

/**
 * Puts a study in the bin, or takes it from there for good.
 * @param {StudyInfo} info
 */
async function remove(info) {
  if (info.id === session.shown()?.study.info.id) await session.start(info.game.name);
  if (info.binned) unsaved.delete(info.id);
  // A browser that refuses storage has nothing to change.
  const done = info.binned
    ? store.remove(info.id)
    : store.relabel(Object.assign(info, { binned: Date.now() }));
  await done.catch(() => {});
  warn();
  await list();
}

/**
 * @param {Study} study
 * @param {"sgf" | "lib"} format
 */
async function save(study, format) {
  byId("saver", HTMLDialogElement).close();
  const text = new Blob([study.text()]);
  const file =
    format === "sgf" ? text : await api.file("library", text, new AbortController().signal);
  download(file, `${study.title().replace(/\.(sgf|lib)$/i, "")}.${format}`);
}

/** A study that is only a link loses nothing with its tab. */
function atRisk() {
  return [...unsaved.values()].filter(({ info }) => info.isKept && !info.binned);
}

function warn() {
  byId("unsaved").hidden = atRisk().length === 0;
}

for (const format of /** @type {const} */ (["sgf", "lib"])) {
  on(`save-${format}`, "click", () => {
    const study = session.shown()?.study;
    return study && save(study, format);
  });
}
on("rescue", "click", () => Promise.all(atRisk().map((study) => save(study, "sgf"))));
on("show-opener", "click", () =>
  list().finally(() => byId("opener", HTMLDialogElement).showModal()),
);
on("show-saver", "click", () => {
  const study = session.shown()?.study;
  [title.value, title.placeholder] = [study?.root.value("GN") ?? "", study?.title() ?? ""];
  byId("saver", HTMLDialogElement).showModal();
});
title.addEventListener("input", () => {
  const root = session.shown()?.study.root;
  if (root) type(root, "GN", title.value);
});

events.addEventListener("stored", warn);
events.addEventListener("remote", () => enqueue(session.resume, true));
window.addEventListener("beforeunload", (event) => atRisk().length > 0 && event.preventDefault());
store.channel.addEventListener("message", ({ data: { changed, removed } }) => {
  const study = session.shown()?.study;
  if (study?.info.id === changed) attempt(() => study?.catchUp());
  // Its next change then stores it whole again.
  if (study && study.info.id === removed) study.isStored = false;
});

/** Forgets the oldest of the studies that the user has not worked on, and those that were deleted long ago. */
export async function tidy() {
  const all = await store.studies().catch(() => []);
  const glanced = all.filter(({ isKept }) => !isKept).slice(MOST_GLANCED);
  const stale = all.filter(({ binned }) => binned && binned < Date.now() - BIN_DAYS * 86_400_000);
  for (const { id } of [...glanced, ...stale])
    if (id !== session.shown()?.study.info.id) await store.remove(id);
}
