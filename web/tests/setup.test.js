import assert from "node:assert/strict";

import { cell, open, press, sees, stones, tab, test } from "./harness.js";

test("stones and the side to move can be set up in any game", async () => {
  const page = await open();
  await press(page, "Other game");
  await page.getByLabel("Columns").fill("5");
  await page.getByLabel("Rows").fill("1");
  await page.getByLabel("In a row").fill("3");
  await page.locator("dialog").getByRole("button", { name: "Start" }).click();
  await page.waitForURL(/game=5,1,3$/);
  await tab(page, "Set up");
  await cell(page, "b1").click();
  await cell(page, "c1").click();
  await page.locator("#mover").getByLabel("o").check();
  await page.waitForURL(/board=.xx..&turn=o$/);
  await tab(page, "Study");
  await sees(page, "h2", "o loses in 1 move");
});

test("quick clicks all count, and a disc that is set up falls", async () => {
  const page = await open("#game=connect4");
  await page
    .locator(".cell")
    .evaluateAll((cells) => cells.slice(0, 6).forEach((each) => each.click()));
  await page.waitForURL(/moves=1,2,3,4,5,6$/);
  await tab(page, "Set up");
  await cell(page, "column 7, row 6").click();
  await page.waitForURL(/xoxoxox&turn=x$/);
  await page.goBack();
  await sees(page, "#moves", "6.");
});

test("a change of side right after quick clicks keeps them all", async () => {
  const page = await open("#game=4,1,4");
  await tab(page, "Set up");
  await page
    .locator(".cell, #mover [value=o]")
    .evaluateAll((all) => all.slice(1).forEach((each) => each.click()));
  await page.waitForURL(/board=\.xxx&turn=o$/);
});

test("edits can be undone and redone", async () => {
  const page = await open("#game=4,1,4");
  await tab(page, "Set up");
  for (const name of ["a1", "c1"]) await cell(page, name).click();
  await page.waitForURL(/board=x\.x\./);
  await press(page, "Undo");
  await page.waitForURL(/board=x\.\.\./);
  await page.keyboard.press("Control+z");
  await page.waitForURL(/game=4,1,4$/);
  await press(page, "Redo");
  await page.waitForURL(/board=x\.\.\./);
});

test("an unfinished draft outlasts another tab, a reload and a move", async () => {
  const page = await open("#game=4,1,3&board=xx..&turn=x");
  await tab(page, "Set up");
  await cell(page, "c1").click();
  await sees(page, "#error", "no position yet");
  await tab(page, "Study");
  await sees(page, "h2", "x wins");
  await page.reload();
  await sees(page, "h2", "x wins");
  await tab(page, "Set up");
  assert.equal(await stones(page), "xxx.");

  await tab(page, "Study");
  await cell(page, "d1").click();
  await sees(page, "#moves", "d1");
  await tab(page, "Set up");
  await press(page, "Undo");
  await sees(page, "#error", "no position yet");
  assert.equal(await stones(page), "xxx.");
});

test("Undo gives a game its moves back, and then steps through them", async () => {
  const page = await open("#game=tictactoe&moves=b2,a1,c3");
  await tab(page, "Set up");
  await cell(page, "a3").click();
  await page.waitForURL(/board=x/);
  await press(page, "Undo");
  await sees(page, "#where", "Move 3 of 3");
  await press(page, "Undo");
  await sees(page, "#where", "Move 2 of 3");
  await press(page, "Undo");
  await sees(page, "#where", "Move 1 of 3");
  assert.match(page.url(), /moves=b2,a1,c3/);
});

test("an unfinished draft is not shared as another board", async () => {
  const page = await open("#game=4,1,3&board=xx..&turn=x");
  await tab(page, "Set up");
  await cell(page, "c1").click();
  await sees(page, "#error", "no position yet");
  await press(page, "Copy link");
  await sees(page, "#error", "cannot be shared");
});
