import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import {
  FORCEWIN,
  GOMOKU_WIN,
  ROOT,
  cell,
  open,
  openText,
  press,
  sees,
  stones,
  tab,
} from "./harness.js";

test("the sample shows its winning moves", async () => {
  const page = await open();
  await sees(page, "h2", "x wins in 1 move with d4.");
  const badges = await page.locator(".cell .badge.win").allTextContents();
  assert.deepEqual(badges, ["W2", "W2", "W1", "W2", "W2", "W1"]);
  assert.equal(await cell(page, "b4").getAttribute("aria-label"), "b4, empty, wins in 2 moves");
});

test("a Connect Four opening shows seven scores at once", async () => {
  const page = await open();
  await page.locator("#game").selectOption({ label: "Connect Four" });
  await sees(page, ".scores", /\d/);
  const scores = await page.locator(".scores span").allTextContents();
  assert.deepEqual(scores, ["−2", "−1", "0", "+1", "0", "−1", "−2"]);
  await cell(page, "column 4, row 6").click();
  await page.getByLabel("column 4, row 1, x").waitFor();
});

test("a pasted Gomoku position shows its win, and a move cancels its search", async () => {
  const page = await open();
  await sees(page, "h2", "x wins");
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, GOMOKU_WIN);
  await sees(page, "h2", "o wins");
  assert.equal(await page.locator("#game").inputValue(), "15,15,5");
  assert.ok((await page.locator(".cell .badge.win").count()) > 0);
  assert.ok((await page.locator(".cell .badge.thinking").count()) > 0);

  const cancelled = page.waitForEvent("requestfailed");
  await press(page, "Play best move");
  assert.match((await cancelled).url(), /analyse$/);
  await sees(page, "h2", "x loses");
});

test("a dropped record opens with its moves", async () => {
  const page = await open();
  await page.evaluate(
    (text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "game.sgf"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    readFileSync(`${ROOT}/samples/tournament-game.sgf`, "utf8"),
  );
  await sees(page, "#moves", "10.");
  const moves = (await page.locator("#moves button").count()) - 1;
  assert.equal((await stones(page)).replaceAll(".", "").length, moves);
});

test("a link restores the position, with the moves that were undone", async () => {
  const page = await open();
  for (const name of ["b4", "d4"]) {
    await cell(page, name).click();
    await sees(page, "#moves", name);
  }
  await press(page, "Undo");
  await sees(page, "h2", "o loses");
  const { hash } = new URL(page.url());
  assert.equal(hash, "#game=4,4,4&board=o.../.ox./.xxx/xooo&turn=x&moves=b4,d4&ply=1");

  const copy = await open(hash);
  assert.equal(await stones(copy), "ox...ox..xxxxooo");
  await press(copy, "Redo");
  await sees(copy, "h2", "x wins in 1 move with a2.");
  await press(copy, "New game");
  await sees(copy, "h2", "a draw");
  await copy.goBack();
  await sees(copy, "h2", "x wins in 1 move with a2.");
});

test("bad text shows its error as text, and keeps the board", async () => {
  const page = await open();
  const before = await stones(page);
  await openText(page, "o.../.ox./.xxx/xoo");
  await sees(page, "#error", "Line 1");
  await openText(page, "<img src=x onerror=alert(1)>");
  await sees(page, "#error", "<img src=x");
  assert.equal(await page.locator("#error img").count(), 0);
  assert.equal(await page.locator("#text").inputValue(), "<img src=x onerror=alert(1)>");
  assert.equal(await stones(page), before);

  const linked = await open("#game=3,3,3&moves=b2,<b>");
  await sees(linked, "#error", "<b>");
  assert.equal(await stones(linked), before);
});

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
  await tab(page, "Solve");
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

test("the downloaded proof verifies", async () => {
  const page = await open("#game=tictactoe&moves=b2,b3");
  await sees(page, "h2", "x wins");
  const download = page.waitForEvent("download");
  await press(page, "Download proof");
  const verdict = execFileSync(FORCEWIN, ["verify", "--json", await (await download).path()]);
  const { valid, board, outcome } = JSON.parse(verdict);
  assert.deepEqual([valid, board, outcome], [true, ".o./.x./...", "win"]);
});

test("the keyboard alone plays, undoes and changes the tab", async () => {
  const page = await open();
  const tabTo = async (selector) => {
    for (let stops = 0; (await page.locator(`${selector}:focus`).count()) === 0; stops++) {
      assert.ok(stops < 20, `${selector} is out of reach`);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo(".cell");
  await page.keyboard.press("End");
  await page.keyboard.press("Enter");
  await sees(page, "h2", "x has won.");
  await page.keyboard.press("Control+z");
  await sees(page, "h2", "x wins in 1 move");
  await tabTo("#modes input");
  await page.keyboard.press("ArrowRight");
  await page.locator("#why").waitFor();
});
