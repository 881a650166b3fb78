import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

import {
  GOMOKU_WIN,
  cell,
  download,
  isSite,
  link,
  mainTest,
  open,
  openText,
  press,
  sees,
  signs,
  stones,
  test,
} from "./harness.js";
import { FORCEWIN } from "./hosts.js";

mainTest(
  "the first screen is the contest's sample, with its answer and its winning moves",
  async () => {
    const page = await open();
    await sees(page, "h2", "x wins in 1 move with d4.");
    const badges = await signs(page, ".badge.win");
    assert.deepEqual(badges, ["W2", "W2", "W1", "W2", "W2", "W1"]);
    assert.equal(await cell(page, "b4").getAttribute("aria-label"), "b4, empty, wins in 2 moves");
    assert.match(await page.locator("#intro").innerText(), /sample of the contest.*\(0,1\), or b4/);
    await cell(page, "b4").click();
    await page.locator("#intro").waitFor({ state: "hidden" });
  },
);

mainTest("a Connect Four opening shows seven scores at once", async () => {
  const page = await open();
  await page.locator("#game").selectOption({ label: "Connect Four" });
  await sees(page, ".scores", /\d/);
  const scores = await page.locator(".scores span").allTextContents();
  assert.deepEqual(scores, ["−2", "−1", "0", "+1", "0", "−1", "−2"]);
  await cell(page, "column 4, row 6").click();
  await page.getByLabel("column 4, row 1, x").waitFor();
});

mainTest("a pasted Gomoku position shows its win, and a move cancels its search", async () => {
  const page = await open();
  await sees(page, "h2", "x wins");
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    const event = new Event("paste", { bubbles: true });
    document.body.dispatchEvent(Object.assign(event, { clipboardData }));
  }, GOMOKU_WIN);
  await press(page, "Gomoku, five or more");
  await sees(page, "h2", "o wins");
  assert.equal(await page.locator("#game").inputValue(), "15,15,5");
  assert.ok((await page.locator(".cell .badge.win").count()) > 0);
  assert.ok((await page.getByLabel("still thinking").count()) > 0);

  // The site's search runs in a worker, so it has no request to cancel.
  const isAnalysis = (request) => request.url().endsWith("analyse");
  const cancelled = isSite ? null : page.waitForEvent("requestfailed", isAnalysis);
  await press(page, "Play best move");
  await cancelled;
  await sees(page, "h2", "x loses");
});

mainTest("a link restores the position, with the moves that were undone", async () => {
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
  await openText(page, "a <img src=x onerror=alert(1)>");
  await sees(page, "#error", "<img src=x");
  assert.equal(await page.locator("#error img").count(), 0);
  assert.equal(await page.locator("#text").inputValue(), "a <img src=x onerror=alert(1)>");
  assert.equal(await stones(page), before);

  const linked = await open("#game=3,3,3&moves=b2,<b>");
  await sees(linked, "#error", "<b>");
  assert.equal(await stones(linked), before);
});

test("the downloaded proof verifies", async () => {
  const page = await open("#game=tictactoe&moves=b2,b3");
  await sees(page, "h2", "x wins");
  const verdict = execFileSync(FORCEWIN, [
    "verify",
    "--json",
    await download(page, "Download proof"),
  ]);
  const { valid, board, outcome } = JSON.parse(verdict);
  assert.deepEqual([valid, board, outcome], [true, ".o./.x./...", "win"]);
});

test("the keyboard alone plays, undoes and changes the tab", async () => {
  const page = await open();
  const tabTo = async (selector) => {
    for (let stops = 0; (await page.locator(`${selector}:focus`).count()) === 0; stops++) {
      assert.ok(stops < 30, `${selector} is out of reach`);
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
  await page.keyboard.press("ArrowDown");
  await page.locator("#why").waitFor();
});

test("a proof takes over from the search that has solved its position", async () => {
  const page = await open(link("gomoku", GOMOKU_WIN));
  await sees(page, "h2", "o wins");
  const verdict = execFileSync(FORCEWIN, ["verify", await download(page, "Download proof")]);
  assert.match(String(verdict), /valid: o wins/);
  // The search of the other moves goes on afterwards.
  await sees(page, "#progress", "nodes");
});

test("a long proof is packed, and a hopeless one can be stopped", async () => {
  const page = await open("#game=9,6,5");
  await sees(page, "h2", "a draw");
  const file = await download(page, "Download proof");
  assert.deepEqual([...readFileSync(file).subarray(0, 2)], [0x1f, 0x8b]);
  assert.match(String(execFileSync(FORCEWIN, ["verify", file])), /valid: a draw/);

  await page.locator("#game").selectOption({ label: "Gomoku" });
  await sees(page, "h2", "x wins with h8");
  await press(page, "Download proof");
  await sees(page, "#progress", "Working");
  await press(page, "Stop the proof");
  await sees(page, "#proof", "Download proof");
  assert.equal(await page.locator("#error").textContent(), "");
});

test("the board is saved as a picture", async () => {
  const page = await open(link("renju", GOMOKU_WIN));
  await press(page, "Save…");
  const png = readFileSync(await download(page, "Save picture"));
  assert.equal(png.toString("latin1", 1, 4), "PNG");
  const [width, height] = [16, 20].map((at) => png.readUInt32BE(at));
  assert.ok(width > 1000 && height > width && png.length > 30_000);
});
