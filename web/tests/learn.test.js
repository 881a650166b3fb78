import assert from "node:assert/strict";

import { cell, mainTest, open, press, sees, stones, tab, test } from "./harness.js";

mainTest("why walks the winning tree, and answers any defence", async () => {
  const page = await open("#game=tictactoe&moves=b2,b3");
  const link = page.url();
  await tab(page, "Why");
  await sees(page, "h2", "x wins in 3 moves with a3.");
  await cell(page, "b1").click();
  await sees(page, "h2", "x draws with b1. Better is a3");
  await press(page, "Back");
  await press(page, "Why does a3 win?");
  await sees(page, "#why-notes", "x threatens to win at once with c1.");
  assert.match(await cell(page, "c1").getAttribute("aria-label"), /would complete a line/);

  await cell(page, "a1").click();
  await sees(page, "h2", "x has won.");
  assert.equal(await stones(page), "xo..x.o.x");
  await press(page, "Back");
  await press(page, "If o plays c1");
  await sees(page, "#why-notes", "can block only one");
  assert.equal(page.url(), link);
  await press(page, "Go on from here");
  await page.waitForURL(/moves=b2,b3,a3,c1,a2$/);
});

test("why calls a losing move in a drawn game a loss", async () => {
  const page = await open("#game=tictactoe&moves=a3");
  await tab(page, "Why");
  await sees(page, "h2", "It is a draw");
  await cell(page, "c3").click();
  await sees(page, "h2", "o loses with c3");
});

test("why draws the pairing of a draw", async () => {
  const page = await open("#game=4,4,4");
  await tab(page, "Why");
  await press(page, "o cannot win");
  await sees(page, "#why-key", "Linked cells are a pair.");
  assert.equal(await page.locator(".overlay .pair").count(), 7);
  await cell(page, "a3").click();
  await sees(page, "h2", "o plays a3, and is answered with");
  assert.equal(await page.locator(".overlay .pair").count(), 6);
});

mainTest("the trace steps to its cut-offs and its value", async () => {
  const page = await open("#game=3,3,3&board=xox/.o./.xo");
  await tab(page, "Trace");
  await sees(page, "h2", "max begins with α=-1 β=+1");
  const titles = [];
  while ((await page.locator("#trace-next").getAttribute("aria-disabled")) === "false") {
    await press(page, "Step");
    titles.push(await page.locator("h2").textContent());
  }
  assert.equal(titles.filter((title) => title.startsWith("Cut-off: 0 ≤ α")).length, 2);
  assert.equal(titles.at(-1), "start: max, value = 0");
  assert.equal(await page.locator("#trace-rows li").count(), 12 + 2);
  await page.keyboard.press("ArrowLeft");
  await sees(page, "h2", "x a1: min, value ≤ 0");

  await page.locator("#game").selectOption({ label: "Gomoku" });
  await sees(page, "h2", "too large to trace");
});

test("why leads from the sample to a move with defences to try", async () => {
  const page = await open();
  await tab(page, "Why");
  await sees(page, "h2", "with d4. x also wins in 2 moves with b4.");
  await page.locator("#why-children button").first().click();
  await sees(page, "#why-notes", "Try any move for o");
  await cell(page, "d4").click();
  await sees(page, "h2", "x has won.");
});

test("why blames the move that loses a draw, and names a better one", async () => {
  const page = await open("#game=tictactoe&moves=b2");
  await tab(page, "Why");
  await sees(page, "h2", "It is a draw");
  await cell(page, "b3").click();
  await sees(page, "h2", /^o loses with b3: x wins .* Better is [ac][13], which draws\.$/);
});

test("undo and the keys on the board step the walk, and then the game", async () => {
  const page = await open("#game=tictactoe&moves=b2,b3");
  await tab(page, "Why");
  await press(page, "Why does a3 win?");
  await cell(page, "c1").click();
  await sees(page, "#why-path", "o\u00a0c1");
  await page.keyboard.press("Backspace");
  await sees(page, "#why-path", /^After x\sa3$/);
  await press(page, "Redo");
  await sees(page, "#why-path", "o\u00a0c1");
  for (let steps = 0; steps < 2; steps++) await press(page, "Undo");
  await sees(page, "#why-children", "Why does a3 win?");
  assert.match(page.url(), /moves=b2,b3$/);
  await press(page, "Undo");
  await page.waitForURL(/ply=1$/);
});

mainTest("a long explanation shows its progress, and gives way to a new position", async () => {
  const page = await open("#game=12,12,5,gravity");
  await tab(page, "Why");
  await sees(page, "#progress", /Working: \d+ s, [\d,]+ nodes/);
  await page.locator("#game").selectOption({ label: "Tic-tac-toe" });
  await sees(page, "h2", "It is a draw");
  assert.equal(await page.locator("#progress").textContent(), "");
});

test("the trace's rows can be clicked, and it skips to the next cut-off", async () => {
  const page = await open("#game=3,3,3&board=xox/.o./.xo");
  await tab(page, "Trace");
  for (const row of ["cut", "cut"]) {
    await press(page, "Next cut-off");
    await sees(page, "h2", "Cut-off");
    await sees(page, "#trace-rows [aria-current]", row);
  }
  assert.equal(await page.locator("#trace-cut").getAttribute("aria-disabled"), "true");
  const row = page.locator("#trace-rows li").nth(1);
  await row.click();
  await sees(page, "h2", "x a2: min begins");
  await row.click();
  await sees(page, "h2", "x a2: min, value");
});

test("the trace takes as many empty cells as it says", async () => {
  const page = await open("#game=4,4,4&moves=a1,b2,d4");
  await tab(page, "Trace");
  await sees(
    page,
    "#trace-key",
    "It has 13 empty cells, and on this board the trace suits up to 12.",
  );
  await page.goto(`${page.url()},c2`);
  await sees(page, "h2", "max begins");
});
