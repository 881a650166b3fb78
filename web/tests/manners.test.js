// The page gives reasons, stays still under the hand, and gets over failures.

import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";

import * as harness from "./harness.js";
import { ROOT } from "./hosts.js";

const { GOMOKU_WIN, PHONE, cell, drop, failOnce, isInSight, link, open, play, press } = harness;
const { sees, signs, stones, tab, test, pageTest } = harness;

/** What Copy link gives where there is no clipboard, as on plain HTTP. */
async function copied(page) {
  await page.evaluate(() => Object.defineProperty(navigator, "clipboard", { configurable: true }));
  await press(page, "Copy link");
  await sees(page, "#error", "copy this");
  return new URL(await page.locator("#error pre").textContent()).hash;
}

pageTest("a defence that fails is told its answer", async () => {
  const page = await open("#game=gomoku&moves=g8,h9,h8,g7,i8");
  await page.getByLabel("Threats").check();
  await sees(page, "#defend-notes", "Any other move fails.");
  await cell(page, "e8").click();
  await sees(page, "h2", "e8 fails: x wins with j8.");
  assert.deepEqual(await signs(cell(page, "j8")), ["1"]);
});

pageTest("why names the answer that ends the game, and a reload keeps its walk", async () => {
  const page = await open("#game=tictactoe&moves=b2,b3");
  await tab(page, "Why");
  await press(page, "Why does a3 win?");
  await sees(page, "#why-notes", "threatens");
  await cell(page, "a1").click();
  await sees(page, "h2", "After a1 comes c1. x has won.");
  await page.reload();
  await sees(page, "h2", "After a1 comes c1.");
  await tab(page, "Trace");
  await press(page, "Next cut-off");
  await sees(page, "h2", "Cut-off");
  await page.reload();
  await sees(page, "h2", "Cut-off");
});

test("a proof goes on while another tab is looked at", async () => {
  const page = await open("#game=9,6,5");
  await sees(page, "h2", "a draw");
  const file = page.waitForEvent("download");
  await press(page, "Download proof");
  await tab(page, "Why");
  assert.equal((await file).suggestedFilename(), "forcewin.proof.gz");
});

pageTest("a win shows beside the cross of a forbidden point, and first", async () => {
  const page = await open("#game=renju&moves=f8,e11,g8,f10,h9,g9,h10,a1,d12,i7,a15");
  await page.getByLabel(/^h8, empty, wins.*, forbidden to x/).waitFor();
  assert.match(String(await signs(cell(page, "h8"))), /^W\d*,×$/);
});

pageTest("a link is to the puzzle in its tab, and to the game on show elsewhere", async () => {
  const puzzle = "#game=3,3,3&board=.o./.x./...&turn=x";
  const page = await open(`${puzzle}&moves=a3,c1&puzzle=3`);
  assert.equal(await copied(page), `${puzzle}&puzzle=3`);
  await tab(page, "Study");
  assert.equal(await copied(page), `${puzzle}&moves=a3,c1`);
  await play(page, "b1");
  await page.evaluate(() => (location.hash = "#game=nonsense"));
  await sees(page, "#error", "nonsense");
  assert.equal(new URL(page.url()).hash, `${puzzle}&moves=a3,c1,b1`);
  assert.equal(await copied(page), `${puzzle}&moves=a3,c1,b1`);
});

for (const [screen, options] of Object.entries({ desktop: {}, phone: PHONE })) {
  pageTest(`on a ${screen}, nothing moves while the best moves are played`, async () => {
    const page = await open("#game=connect4", options);
    const places = new Set();
    for (let ply = 1; ply <= 7; ply++) {
      await press(page, "Play best move");
      await sees(page, "#where", `Move ${ply} `);
      await sees(page, "h2", /wins|loses/);
      await page.evaluate(() => scrollTo(0, 0));
      const parts = ["#best", "#proof", "#board", "#steps", "#delete"];
      places.add(
        JSON.stringify(await Promise.all(parts.map((it) => page.locator(it).boundingBox()))),
      );
    }
    assert.equal(places.size, 1);
  });
}

for (const viewport of [PHONE.viewport, { width: 640, height: 360 }]) {
  pageTest(
    `at ${viewport.width} pixels, a tap beside the board shows board and result`,
    async () => {
      const page = await open("#game=tictactoe&moves=b2,b3,b1,a3", { viewport });
      await page.getByLabel("Review", { exact: true }).check();
      await sees(page, "#review-summary", "is a draw");
      await page.getByRole("button", { name: "Missed win" }).dblclick({ delay: 200 });
      await sees(page, "#where", "Move 2 of 4");
      assert.equal(await page.locator("#moves button").count(), 5);

      await open(link("gomoku", GOMOKU_WIN), { viewport });
      await tab(page, "Why");
      await page.locator("#why-children button").first().click();
      await sees(page, "#why-path", "After");
      await page.locator("#why-children button").last().click();
      await sees(page, "#why-path", ",");
      for (const part of ["h2", "#board"]) assert.ok(await isInSight(page, part), part);
    },
  );
}

pageTest("Left goes a move back after a game or a tab has been picked", async () => {
  const page = await open(link("gomoku", "h8h9i9"));
  await page.locator("#game").focus();
  await page.locator("#game").selectOption({ label: "Renju" });
  await page.waitForURL(/renju/);
  await page.keyboard.press("ArrowLeft");
  await page.waitForURL(/renju.*ply=2$/);
  await tab(page, "Puzzle");
  await tab(page, "Study");
  await page.keyboard.press("ArrowLeft");
  await page.waitForURL(/ply=1$/);
  assert.ok(await page.locator("#study").isVisible());
});

pageTest("the focus stays near a control that has gone", async () => {
  const page = await open("#game=tictactoe&moves=b2,b3");
  await tab(page, "Why");
  await press(page, "Why does a3 win?");
  await page.locator("#why-children :focus", { hasText: "If o plays" }).waitFor();
  await page.keyboard.press("ArrowLeft");
  await sees(page, "#why-children", "Why does a3 win?");
  await page.locator("#why:focus-within").waitFor();

  await tab(page, "Play");
  await page.locator("#side").getByLabel("o").check();
  await sees(page, "#solver-says", "The solver played");
  await press(page, "Go to the start");
  await press(page, "Let the solver move");
  await sees(page, "h2", "Your move.");
  await page.locator("#play:focus-within").waitFor();
});

test("a puzzle and an explanation can be tried again after a failure", async () => {
  const page = await open("#game=3,3,3&board=.o./.x./...&turn=x&puzzle=3");
  await press(page, "Show the answer");
  await sees(page, "#puzzle-says", "a3");
  await failOnce(page, "reply");
  await cell(page, "a3").click();
  await press(page, "Try again");
  await sees(page, "h2", "win in 3 moves");
  await cell(page, "a3").click();
  await sees(page, "h2", "win in 2 moves");

  await failOnce(page, "why");
  await tab(page, "Why");
  await press(page, "Try again");
  await sees(page, "h2", "x wins in 2 moves");
  await failOnce(page, "why-last");
  await cell(page, "c3").click();
  await press(page, "Try again");
  await sees(page, "h2", "with c3");
});

pageTest("the positions after a bad first line can be reached", async () => {
  const page = await open("#game=tictactoe");
  await drop(page, "x../.z./...\nb2a1\n");
  await sees(page, "#error", "Line 1");
  await press(page, "Next position");
  await sees(page, "#where", "Move 2 of 2");
});

pageTest("a folder is called one, packed records open, and so do two files", async () => {
  const page = await open();
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [`${ROOT}/samples`], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 640, y: 300, data });
  await sees(page, "#error", "If it is a folder");

  const record = (point) => `(;SZ[15]RU[0];B[${point}])`;
  await drop(
    page,
    gzipSync(record("aa")),
    "one.sgf.gz",
    ["junk", "bad"],
    [record("bb"), "two.sgf"],
  );
  await sees(page, "#error", /Opened 2 files.*bad: /is);
  await sees(page, "#where", "x b14");
  await page.goBack();
  await sees(page, "#where", "x a15");
});

pageTest(
  "the dialog for another game starts from the game on show, and speaks plainly",
  async () => {
    const page = await open("#game=5,5,4&moves=c3");
    const start = () => page.locator("#custom").getByRole("button", { name: "Start" }).click();
    await press(page, "Other game");
    await page.getByLabel("Columns").fill("9");
    await page.getByLabel("Renju:").check();
    await start();
    await sees(page, "#custom-error", "Renju needs 5 in a row");
    await press(page, "Cancel");
    await press(page, "Other game");
    assert.equal(await page.getByLabel("Columns").inputValue(), "5");
    await start();
    await page.locator("#custom").waitFor({ state: "hidden" });
    assert.equal((await stones(page)).replaceAll(".", ""), "x");
  },
);
