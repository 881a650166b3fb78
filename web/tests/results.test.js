// Results that accumulate, and the explorer.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import * as harness from "./harness.js";
import { FORCEWIN } from "./hosts.js";
import { database } from "./made-up.js";

const { GOMOKU_WIN, drop, link, mainTest, node, open, play, press, profile } = harness;
const { saved, sees, stones, tab, test, pageTest, tree, visit } = harness;

/** From now on the position on the board gets no search of its own, so what is shown was known. */
function withoutAnalysis(page) {
  return page.addInitScript(() => {
    const [{ postMessage }, { fetch }] = [Worker.prototype, window];
    Worker.prototype.postMessage = function (job) {
      if (job.address !== "analyse") postMessage.call(this, job);
    };
    window.fetch = (address, ...rest) =>
      address === "api/analyse" ? new Promise(() => {}) : fetch(address, ...rest);
  });
}

const proved = (page, text, result) => node(page, text).getByTitle(`Proved: ${result}`).waitFor();

test("a result is backed up, shared with mirror images, and kept", async (t) => {
  const by = await profile(t);
  await withoutAnalysis(by);
  const page = await open("#game=gomoku", { by });
  // The second line is the first in another order, mirrored from left to right.
  const lines =
    "(;B[cc];W[ao];B[dc];W[co];B[ec];W[eo];B[fc])(;B[kc];W[ko];B[lc];W[oo];B[mc];W[mo])";
  await drop(page, `(;SZ[15]RU[0]${lines})`);
  await visit(page, "f13");
  await tab(page, "Why");
  await proved(page, "o e1", "x wins");
  await proved(page, "o m1", "x wins");
  await tab(page, "Study");
  await page.reload();
  await visit(page, "o m1");
  await sees(page, "h2", "x wins");
  await visit(page, "o e1");
  await sees(page, "h2", "x wins with f13.");
  await tab(page, "Play");
  assert.ok(await page.locator("#moves .badge").first().isHidden());
});

test("what the review or a proof has shown is known to the analysis", async (t) => {
  const by = await profile(t);
  await withoutAnalysis(by);
  const page = await open(link("gomoku", GOMOKU_WIN), { by });
  await sees(page, "h2", "Thinking");
  await page.getByLabel("Review", { exact: true }).check();
  await sees(page, "h2", /o wins with/);
  await page.reload();
  await sees(page, "h2", /o wins with/);

  const options = ["solve", "--game", "renju", "--proof", "-", "h8a1i8a3j8pass"];
  await drop(page, execFileSync(FORCEWIN, options, { stdio: "pipe" }));
  await sees(page, "#where", "Move 1 of 1: o pass");
  await sees(page, "h2", "x wins");
});

pageTest("a file's result is a claim until it is proved again, even a false one", async () => {
  const page = await open();
  await tab(page, "Play");
  const options = ["solve", "--game", "gomoku", "--sgf", "-", GOMOKU_WIN];
  await drop(page, execFileSync(FORCEWIN, options, { stdio: "pipe" }));
  await page.locator("#moves").getByTitle("The file claims: o wins").last().waitFor();
  await proved(page, "Start", "o wins");

  await drop(page, "(;SZ[3]RU[3,3,3](;B[bb];W[aa];B[cc]FP[o])(;B[ab]))");
  await sees(page, "h2", "a draw");
  await node(page, "c1").getByTitle("The file claims: o wins").waitFor();
  await visit(page, "c1");
  await proved(page, "c1", "draw");
  assert.match(String(await saved(page)), /B\[cc\]FC\[o\]FP\[draw\]/);
});

mainTest("proving a branch settles its leaves, and finds the defence that it lacks", async (t) => {
  const by = await profile(t);
  await withoutAnalysis(by);
  // After x's a3, o has only c1. The tree tries a1, and nothing against b1 in the other line.
  const page = await open("#game=tictactoe", { by });
  await drop(page, "(;SZ[3]RU[3,3,3];B[bb](;W[ba];B[aa];W[ac])(;W[aa];B[bc];W[ca]))");
  await visit(page, "b2");
  await press(page, "Prove this branch");
  await sees(page, "#proving", /^Proved: a draw. Added \d+ moves/);
  const text = await tree(page);
  assert.match(text, /;W\[ba\];B\[aa\]\(;W\[ac\];B\[cc\]\)\(;W\[cc\];B\[\w\w\]\)/);
  assert.match(text, /;B\[bc\]\(;W\[ca\];B\[ba\]\)\(;W\[ba\]\)/);
  await proved(page, "b3", "x wins");
  assert.equal(await stones(page), "....x....");
  await press(page, "Revert");
  assert.equal(await tree(page), ";B[bb](;W[ba];B[aa];W[ac])(;W[aa];B[bc];W[ca])");
  await press(page, "Make that edit again");
  assert.equal(await tree(page), text);
});

test("proving goes on while the user moves on, until it is stopped", async () => {
  const page = await open(link("renju", "c3d4e3c5"));
  await press(page, "Prove this branch");
  await play(page, "h8");
  await sees(page, "#proving", "Proving d4 e3 c5 h8");
  await press(page, "Stop proving the branch");
  await sees(page, "#proving", "Stopped.");
});

const rows = (page) =>
  page
    .locator("#played tr")
    .evaluateAll((all) => all.map(({ cells }) => `${cells[0].innerText} ${cells[1].innerText}`));

mainTest("the explorer counts games in any order and image, and keeps them", async (t) => {
  const page = await open("#game=renju&moves=h8,h9", { by: await profile(t) });
  const game = (moves, result) => `<game rule="1" bresult="${result}"><move>${moves}</move></game>`;
  const games = [
    game("h8 h9 i9 g7", 1),
    game("h8 g8 g9 i7", 0),
    game("i9 h9 h8 j10", 0.5),
    game("h8 h9 h10", 0),
    game("h8 i9 i7", 1),
  ];
  const file = `<database><rules><rule id="1" name="RIF"/></rules>${games.join("")}</database>`;
  await drop(page, file, "club.rif");
  await sees(page, "#played-count", "3 games reached");
  assert.deepEqual(await rows(page), ["i9 2", "h10 1"]);
  assert.equal(
    await page.locator(".shares").first().getAttribute("title"),
    "x 50%, draw 0%, o 50%",
  );
  await page.locator("#played").getByTitle("wins").waitFor();

  await page.locator("#played").getByText("i9").click();
  await sees(page, "#opening", "Kagetsu (D4)");
  await page.reload();
  await sees(page, "#played-count", "3 games reached");
  assert.deepEqual(await rows(page), ["g7 2", "j10 1"]);

  await drop(page, database(40).slice(0, 3000), "cut.rif");
  await sees(page, "#error.failure", /cut off|damaged/);
  assert.equal(await page.locator("#collections li").count(), 1);
  await press(page, "Put club.rif away");
  await sees(page, "#played-count", "Drop the federation's database");
});

pageTest(
  "a collection of SGF games feeds the explorer, and each opens with its comments",
  async (t) => {
    const page = await open("", { by: await profile(t) });
    await drop(page, "(;SZ[15]RE[B+];B[hh];W[hg])(;SZ[15];B[hh]C[second];W[ig])", "two.sgf");
    await press(page, "Renju");
    await sees(page, "#collections", "two.sgf: 2 games");
    await press(page, "Next position");
    await visit(page, "second");
    assert.deepEqual(await rows(page), ["i9 1", "h9 1"]);
  },
);
