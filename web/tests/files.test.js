import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";

import {
  cell,
  drop,
  link,
  mainTest,
  open,
  openText,
  press,
  sees,
  stones,
  test,
} from "./harness.js";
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

mainTest("a record that names no rule is not read until one is chosen", async () => {
  const page = await open("#game=gomoku");
  await drop(page, "(;SZ[15];B[ah];W[aa];B[bh];W[ca];B[ch];W[ea];B[eh];W[ga];B[fh];W[ia];B[dh])");
  await sees(page, "#error.question", "names no rule");
  assert.equal((await stones(page)).replaceAll(".", ""), "");
  await press(page, "Gomoku, exactly five");
  await sees(page, "h2", "o wins in 2 moves");
  assert.equal(await page.locator("#game").inputValue(), "15,15,5,exact");
});

test("moves that do not fit the game on show are asked about", async () => {
  const page = await open();
  await openText(page, "f8e11g8f10h9g9h10a1d12");
  await sees(page, "#error.question", "fit several games");
  await press(page, "Renju");
  await sees(page, "h2", "o wins");
});

test("a .pos file is known by its name, even if it starts as gzip does", async () => {
  const page = await open();
  const cells = Array.from({ length: 30 }, (_, index) => 3 * index + (index >> 2));
  await drop(page, [0x1f, 0x8b, ...cells], "game.pos");
  await press(page, "Gomoku, five or more");
  await sees(page, "#where", "Move 31 of 31");
});

test("a link needs no http://", async () => {
  const page = await open();
  await openText(page, "`example.org/forcewin/#game=tictactoe&moves=b2,a1`");
  await sees(page, "#where", "Move 2 of 2");
  assert.equal(await stones(page), "....x.o..");
});

test("a game that was played since a file was opened is one Back from its next position", async () => {
  const page = await open("#game=tictactoe");
  await drop(page, "b2\nb2a1\n");
  await sees(page, "#entries", "of 2");
  await cell(page, "c3").click();
  await page.waitForURL(/moves=b2,c3$/);
  await press(page, "Next position");
  await page.waitForURL(/moves=b2,a1$/);
  await page.goBack();
  await sees(page, "#moves", "c3");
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
