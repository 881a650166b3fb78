// The user's edits at the node on show: its comment and its marks, its place in the tree, and undoing them.

import { byId, choose, chosen, enable, make } from "../dom.js";
import { enqueue, offer, on, say } from "../errors.js";
import * as session from "../session.js";
import { deleting, locate, moving, restoring, setting } from "../study/changes.js";
import { cellAt, pointOf } from "../study/node.js";
import { events } from "../study/study.js";

/** @import { Node } from "../study/node.js" */
/** @import { Edit } from "../study/study.js" */
/** @import { Cell, Mark } from "../types.js" */

/** SGF's marks, each with its sign and its name. A label has a text of its own. */
const MARKS = {
  TR: ["△", "triangle"],
  SQ: ["□", "square"],
  CR: ["○", "circle"],
  MA: ["✕", "cross"],
  LB: ["", "label"],
};

const comment = byId("comment", HTMLTextAreaElement);

export function showNotes() {
  const { study, node } = session.shown() ?? {};
  if (!study || !node) return;
  // Setting the same text again would move the cursor.
  if (comment.value !== (node.value("C") ?? "")) comment.value = node.value("C") ?? "";
  const remarks = node.annotated.flatMap((it) => [it.value("N"), it !== node && it.value("C")]);
  byId("remarks").replaceChildren(...remarks.flatMap((it) => (it ? make("p", {}, it) : [])));
  enable("promote", sidelines(node).length > 0);
  enable("delete", node.parent !== undefined);
  enable("revert", study.edits.length > 0);
  enable("restore", study.reverted.length > 0);
}

for (const name of ["edit", "remote"]) events.addEventListener(name, showNotes);
session.events.addEventListener("study", () => choose("pen", ""));

/**
 * The marks at a node. RenLib labels a move where it is still to be played, so those count too.
 * @param {Node} node
 * @returns {Mark[]}
 */
export function marksAt(node) {
  /** @type {(holder: Node) => Mark[]} */
  const own = ({ properties }) =>
    Object.entries(MARKS).flatMap(([name, [sign, meaning]]) =>
      (properties.get(name) ?? []).flatMap((value) => {
        const [cell, text] = [cellAt(value), sign || value.slice("aa:".length)];
        const said = `${meaning} ${sign ? "" : text}`.trim();
        return cell && text ? { ...cell, text, kind: "note", meaning: said } : [];
      }),
    );
  const ahead = node.branches.flatMap((branch) =>
    own(branch).filter(
      (it) => it.meaning.startsWith("label") && branch.stone.includes(pointOf(it)),
    ),
  );
  return [...node.annotated.flatMap(own), ...ahead];
}

/** @returns {boolean} whether a click on the board marks a cell, and plays no move */
export function isMarking() {
  return chosen("pen") in MARKS;
}

/**
 * Puts the chosen mark on a cell, or takes away the mark that is there.
 * @param {Cell} cell
 */
export function toggleMark(cell) {
  const { study, node } = session.shown() ?? {};
  if (!study || !node) return;
  const [point, pen] = [pointOf(cell), chosen("pen")];
  /** @type {(holder: Node, name: string) => string[]} */
  const values = (holder, name) => holder.properties.get(name) ?? [];
  const ahead = node.branches.filter(({ stone }) => stone.includes(`[${point}]`));
  const lists = [...node.annotated, ...ahead].flatMap((holder) =>
    Object.keys(MARKS).map((name) => ({ holder, name, old: values(holder, name) })),
  );
  const there = lists.find(
    ({ holder, name, old }) =>
      (name === "LB" || !ahead.includes(holder)) && old.some((value) => value.startsWith(point)),
  );
  const { holder, name, old } = there ?? { holder: node, name: pen, old: values(node, pen) };
  const used = marksAt(node).map(({ text }) => text);
  const letter = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].find((it) => !used.includes(it)) ?? "?";
  const others = old.filter((value) => !value.startsWith(point));
  const next = there ? others : [...old, pen === "LB" ? `${point}:${letter}` : point];
  study.edit(node, "mark", [setting(holder, name, next)], () => [setting(holder, name, old)]);
}

/**
 * Sets a text of a node, such as its comment.
 * @param {Node} node
 * @param {string} name
 * @param {string} text
 */
export function type(node, name, text) {
  const old = node.properties.get(name) ?? [];
  // Text that is wiped out, or typed over, gets an undo of its own.
  const isLoss = text.length < (old[0]?.length ?? 0) - 1;
  const change = [setting(node, name, [text])];
  session
    .shown()
    ?.study.edit(node, isLoss ? "cut" : `typing ${name}`, change, () => [setting(node, name, old)]);
}

/**
 * @param {Node} node
 * @returns {Node[]} the nodes on its way that keep it off the main line
 */
function sidelines(node) {
  return node.path.filter(
    (it) => it.parent?.children.find((c) => c.isStep || c === it) !== it && it.parent,
  );
}

/** @param {Edit | undefined} edit one that has just been undone or made again */
function showPlaceOf(edit) {
  const root = session.shown()?.study.root;
  const node = root && edit && locate(root, edit.address).step;
  return node && session.goTo(node);
}

/** @param {Edit | undefined} edit */
export function revert(edit = session.shown()?.study.edits.at(-1)) {
  if (edit) session.shown()?.study.revert(edit);
  return showPlaceOf(edit);
}

/** Goes to the next comment in the order of the study's text, and from the last to the first. */
function nextComment() {
  const { study, node } = session.shown() ?? {};
  if (!study || !node) return undefined;
  const later = node.path
    .toReversed()
    .flatMap((it) => it.parent?.children.slice(it.parent.children.indexOf(it) + 1) ?? []);
  for (const start of [...node.children, ...later, study.root])
    for (const found of start.commented()) if (found.step !== node) return session.goTo(found.step);
  return say("note", { error: "this study has no other comment" });
}

comment.addEventListener("input", () => {
  const node = session.shown()?.node;
  if (node) type(node, "C", comment.value);
});

on("promote", "click", () => {
  const { study, node } = session.shown() ?? {};
  if (!study || !node) return;
  const old = sidelines(node).map((it) => ({ it, place: it.parent?.children.indexOf(it) ?? 0 }));
  // The deepest goes first, since a change finds its node by the order of those above.
  const changes = old.map(({ it }) => moving(it, 0)).reverse();
  study.edit(node, "order", changes, () => old.map(({ it, place }) => moving(it, place)).reverse());
});

on("delete", "click", () =>
  enqueue(async () => {
    const { study, node } = session.shown() ?? {};
    if (!study || !node?.parent) return;
    const undo = restoring(node);
    // If the solver cannot be reached, this fails before anything is deleted.
    const before = node.parent.step;
    await session.goTo(before);
    const edit = study.edit(node, "deletion", [deleting(node)], () => [undo]);
    await session.goTo(before);
    const name = node.stone ? node.name(study.info.game) : "the set-up";
    offer({ error: `deleted ${name} and all that followed it` }, "Undo", () =>
      enqueue(() => revert(edit)),
    );
  }),
);

on("revert", "click", () => enqueue(revert));
on("restore", "click", () => enqueue(() => showPlaceOf(session.shown()?.study.restore())));
on("next-comment", "click", () => enqueue(nextComment));
