import assert from "node:assert/strict";
import { test } from "node:test";

import { cell, open, press, sees, stones, tab } from "./harness.js";

test("why walks the winning tree, and answers any defence", async () => {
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

test("the trace steps to its cut-offs and its value", async () => {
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
