// A seeded random walk over all screens, after which every move and comment has to be there.
// ACTIONS and SEED choose another walk.

import assert from "node:assert/strict";

import { drop, open, pageTest, profile, saved } from "./harness.js";
import { random } from "./made-up.js";

const [ACTIONS, SEED] = [process.env.ACTIONS ?? 200, process.env.SEED ?? 1].map(Number);

/** Each line of a study's text, as its moves, with the comment at its end. */
function lines(text) {
  const [found, forks] = [new Map([["", ""]]), []];
  let path = "";
  for (const [token, name, value] of text.matchAll(/[()]|([A-Z]*)\[((?:\\.|[^\]])*)\]/gs)) {
    if (token === "(") forks.push(path);
    if (token === ")") path = forks.pop();
    if (name === "B" || name === "W") found.set((path += ` ${value}`), "");
    if (name === "C") found.set(path, value);
  }
  return found;
}

/** Waits until the page has done what it was asked, and says which line of which study is on show. */
function settled(page) {
  return page.evaluate(async () => {
    const [{ enqueue }, session] = await Promise.all(
      ["errors", "session"].map((it) => import(`./${it}.js`)),
    );
    await new Promise((done) => enqueue(done, true));
    const { study, node, view } = session.shown();
    const letter = (index) => (index === undefined ? "" : String.fromCharCode(97 + index));
    const points = view.moves.map(({ row, column }) => ` ${letter(column)}${letter(row)}`);
    const [line, here] = [points, points.slice(0, view.ply)].map((it) => it.join(""));
    const isMade = node === study.root || study.isStored;
    return { id: study.info.id, line, here, isKept: study.info.isKept && isMade };
  });
}

pageTest(`no move or comment is lost in ${ACTIONS} random actions`, async (t) => {
  const [page, below] = [await open("#game=tictactoe", { by: await profile(t) }), random(SEED)];
  const pick = (items) => items[below(items.length)];
  /** Clicks one of the visible elements that match, without waiting for anything. */
  const click = (selector) =>
    page.evaluate(
      ([selector, chance]) => {
        const all = [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
        all[chance % all.length]?.click();
      },
      [selector, below(1e6)],
    );
  const loaded = () => page.getByRole("gridcell").first().waitFor();
  /** For each study that has been worked on, each line that it must have, with its comment. */
  const expected = new Map();
  const seen = new Map();
  const own = (id) => seen.get(id) ?? seen.set(id, new Map()).get(id);

  const comment = async () => {
    const text = `Note ${below(1e6)}`;
    await page.locator("#modes [value=study]").check();
    const { id, here } = await settled(page);
    await page.locator("#comment").fill(text);
    // A move of the solver's may have come in between.
    const now = await settled(page);
    if (now.id === id && now.here === here) own(id).set(here, text);
    else for (const line of [here, now.here]) own(id).set(line, undefined);
    if (below(3) === 0) await page.reload().then(loaded);
  };
  const deleteAndUndo = async () => {
    await page.locator("#modes [value=study]").check();
    if (!(await settled(page)).here) return;
    await click("#delete");
    await settled(page);
    await click("#revert");
  };
  const travel = async (way) => {
    await page.evaluate(
      (way) => Promise.allSettled(Object.values(window.navigation[way]())).then(() => {}),
      way,
    );
    await page.waitForTimeout(30);
  };
  const actions = [
    [30, () => click(".cell.open")],
    [10, () => click("#moves button")],
    [10, () => click("#steps button")],
    [8, () => click("#modes input, #set-up")],
    [8, () => click(".panel :is(button, input:not([type=range])):not(#proof)")],
    [4, () => page.keyboard.press(pick(["ArrowLeft", "ArrowRight"]))],
    [4, () => click("#pen input, #pen [value=''], #promote, #prove")],
    [10, comment],
    [2, deleteAndUndo],
    [3, () => page.reload().then(loaded)],
    [4, () => travel("back")],
    [2, () => travel("forward")],
    [1, () => click("#restart")],
    [
      1,
      () => page.locator("#game").selectOption(pick(["3,3,3", "7,6,4,gravity", "15,15,5,renju"])),
    ],
    [
      1,
      () =>
        drop(page, pick(["(;SZ[3]RU[3,3,3];B[bb](;W[aa])(;W[ab]))", "(;SZ[3];B[", "junk"]), "file"),
    ],
  ].flatMap(([weight, action]) => Array(weight).fill(action));

  for (let count = 0; count < ACTIONS; count++) {
    await pick(actions)();
    const { id, line, isKept } = await settled(page);
    if (!own(id).has(line)) own(id).set(line, undefined);
    if (isKept) expected.set(id, own(id));
  }

  await page.reload().then(loaded);
  await page.locator("#modes [value=study]").check();
  let [moves, comments] = [0, 0];
  for (const [id, wanted] of expected) {
    await page.evaluate(async (id) => {
      const [{ Study }, session] = await Promise.all(
        ["study/study", "session"].map((it) => import(`./${it}.js`)),
      );
      const study = await Study.load(id);
      await session.goTo(study.root, study);
    }, id);
    const found = lines(String(await saved(page)));
    for (const [line, text] of wanted) {
      assert.ok(found.has(line), `${id} has lost${line}`);
      if (text) assert.equal(found.get(line), text, `${id} at${line}`);
      [moves, comments] = [moves + 1, comments + Number(Boolean(text))];
    }
  }
  t.diagnostic(`${moves} lines and ${comments} comments in ${expected.size} studies`);
  assert.ok(moves > ACTIONS / 20 && comments > ACTIONS / 50);
});
