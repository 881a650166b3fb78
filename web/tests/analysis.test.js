import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { cell, drop, link, mainTest, open, press, sees, signs, tab, test } from "./harness.js";
import { ROOT } from "./hosts.js";

const bars = (page) =>
  page.locator("#bars span").evaluateAll((all) => all.map((it) => it.className.trim()));

mainTest("a review shows who had a win, and jumps to the first and to a missed one", async () => {
  const page = await open("#game=tictactoe&moves=b2,b3,b1,a3");
  await page.getByLabel("Review", { exact: true }).check();
  await sees(page, "#review-summary", "is a draw with best play");
  assert.deepEqual(await bars(page), ["draw", "draw slip", "x slip", "draw", "draw"]);
  await press(page, "Missed win: move 3");
  await sees(page, "#review-next", "missed: only a draw is left");
  await page.getByLabel(/^b1, .*was played, and is a proved mistake/).waitFor();
  await page.getByLabel(/^a3, empty, wins/).waitFor();
  await page.locator("#bars span").first().click();
  await sees(page, "h2", "x to move: a draw with best play.");
  await press(page, "First forced win: x, after move 2");
  await sees(page, "h2", "x wins in 3 moves");
});

test("a whole Gomoku game opens in the review, which goes on while it is stepped through", async () => {
  const page = await open();
  await drop(page, readFileSync(`${ROOT}/samples/tournament-game.sgf`));
  await sees(page, "#review-jumps", "First forced win");
  const before = await bars(page);
  await page.keyboard.press("ArrowLeft");
  await sees(page, "h2", /wins|loses/);
  const known = (all) => all.filter((bar) => !bar.startsWith("unknown")).length;
  assert.ok(known(before) > 4 && known(await bars(page)) >= known(before));
});

mainTest("defend marks what stops a threat, and what only delays it", async () => {
  const page = await open(link("gomoku", "e8d8f8a1g8a2h9a3h10"));
  await page.getByLabel("Threats").check();
  await page.getByLabel("Fours").check();
  await sees(page, "h2", "x threatens to win by continuous fours, starting with h8.");
  await sees(page, "#defend-notes", "Any other move fails.");
  assert.deepEqual(await page.locator("#defences dd").allTextContents(), [
    "h7, h8, h11, i8",
    "a4, a5",
  ]);
  assert.match(await cell(page, "h11").getAttribute("aria-label"), /stops it$/);
  await page.getByLabel("Show the threat's moves").check();
  assert.deepEqual(await signs(cell(page, "h8")), ["1"]);
  await cell(page, "h8").click();
  await sees(page, "h2", "o threatens no win");
});

mainTest("a puzzle refuses a wrong move, and is played to its end", async () => {
  const first = await open("#game=connect4");
  await tab(first, "Puzzle");
  await press(first, "New puzzle");
  await sees(first, "h2", "x to move and win in 3 moves.");

  // Its link gives nothing away.
  const page = await open(new URL(first.url()).hash);
  await sees(page, "h2", "x to move and win in 3 moves.");
  assert.equal(await page.locator(".cell .badge, .cell .mark").count(), 0);
  for (const left of [3, 2, 1]) {
    await sees(page, "h2", `win in ${left}`);
    await press(page, "Show the answer");
    const answer = page.getByLabel("wins in time").first();
    const name = (await answer.getAttribute("aria-label")).match(/column \d, row \d/)[0];
    if (left === 3) {
      await page.locator(".cell.next:not(:has(.mark))").first().click();
      await sees(page, "h2", "does not win in 3 moves");
    }
    await cell(page, name).click();
  }
  await sees(page, "h2", "Solved! x has won.");
});

test("a puzzle that does not exist, and a link to a false one, are called so", async () => {
  const page = await open("#game=tictactoe&puzzle=2");
  await sees(page, "h2", "off the puzzle's way");
  await page.locator("#puzzle-length").getByLabel("5").check();
  await press(page, "New puzzle");
  await sees(page, "#error", "This game has no win in exactly 5 moves.");
});

test("a move that overlooks a win at once is not the one that is praised", async () => {
  const page = await open("#game=connect4&moves=4,4,3,3,2,2,7&ply=6");
  await page.getByLabel("Review", { exact: true }).check();
  await sees(page, "#review-next", "column 1 wins at once");
  await page.getByLabel(/^column 1, .*wins in 1 move$/).waitFor();
  assert.equal(await page.locator(".mark.played").count(), 0);
});
