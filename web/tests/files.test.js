import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";

import { drop, link, mainTest, open, press, sees, stones, test } from "./harness.js";
import { FORCEWIN, ROOT } from "./hosts.js";

const RECORD = readFileSync(`${ROOT}/samples/tournament-game.sgf`);
/** x's last move makes six in a row. */
const OVERLINE = "a8a1b8c1c8e1e8g1f8i1d8";

mainTest("a dropped record opens with its moves, and Left then steps back in it", async () => {
  const page = await open();
  await page.locator("#game").focus();
  await drop(page, RECORD);
  await sees(page, "#moves", "10.");
  const moves = (await page.locator("#moves button").count()) - 1;
  assert.equal((await stones(page)).replaceAll(".", "").length, moves);
  await page.keyboard.press("ArrowLeft");
  await sees(page, "#where", `Move ${moves - 1} of ${moves}`);
  assert.match(await page.locator("#game").inputValue(), /^15,15,5/);
});

test("a record that names no rule gets the one that is chosen", async () => {
  const page = await open("#game=gomoku-standard");
  await drop(page, "(;SZ[15];B[ah];W[aa];B[bh];W[ca];B[ch];W[ea];B[eh];W[ga];B[fh];W[ia];B[dh])");
  await sees(page, "#error", "names no rule, so it is read as exact");
  assert.equal(await page.locator("#game").inputValue(), "15,15,5,exact");
  await sees(page, "h2", "o to move");
});

test("a change of rule keeps the stones, as far as the game goes on", async () => {
  const page = await open(link("gomoku-standard", `${OVERLINE}k1`));
  await page.locator("#game").selectOption({ label: "Gomoku" });
  await sees(page, "h2", "x has won.");
  await sees(page, "#error", "move 12");
  await page.locator("#game").selectOption({ label: "Renju" });
  await sees(page, "h2", "o has won, as d8 is an overline.");
  await page.goBack();
  await page.goBack();
  await sees(page, "#where", "Move 12 of 12");
});

test("each position of a file can be reached, past a bad one", async () => {
  const page = await open("#game=tictactoe");
  await drop(page, "x../.../...\nx../.z./...\nb2a1\n");
  await sees(page, "#entries", "of 3");
  await press(page, "Next position");
  await sees(page, "#error", "Line 2");
  assert.equal(await stones(page), "x........");
  await press(page, "Next position");
  await sees(page, "#where", "Move 2 of 2");
  await page.locator("#entry").fill("1");
  await page.keyboard.press("Enter");
  await page.waitForURL(/board=x\.\.\/\.\.\.\/\.\.\.&turn=o$/);
});

mainTest("a dropped proof is checked, packed or not, and a false one is refused", async () => {
  const path = join(mkdtempSync(join(tmpdir(), "forcewin-")), "win.proof");
  execFileSync(FORCEWIN, ["solve", "--proof", path, ".o./.x./..."]);
  const proof = readFileSync(path, "utf8");
  rmSync(dirname(path), { recursive: true });
  for (const file of [proof, gzipSync(proof)]) {
    const page = await open();
    await drop(page, file);
    await sees(page, "#error.note", "The proof is valid: x wins.");
    assert.equal(await stones(page), ".o..x....");
  }
  const page = await open();
  const before = await stones(page);
  await drop(page, proof.replace("board .o./", "board o../"));
  await sees(page, "#error.failure", /^Line \d+: the proof is invalid/);
  await drop(page, gzipSync(proof).subarray(0, 60));
  await sees(page, "#error.failure", "damaged or cut off");
  await drop(page, readFileSync(`${ROOT}/crates/forcewin/books/gomoku.outline`));
  await sees(page, "#error.failure", "This is an outline");
  assert.equal(await stones(page), before);
});
