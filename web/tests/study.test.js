// The tree: editing it, its files, and what the browser keeps of it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import * as harness from "./harness.js";
import { library } from "./made-up.js";

const { cell, download, drop, mainTest, node, open, play, press, profile } = harness;
const { saved, sees, stones, test, pageTest, tree, visit } = harness;

const stored = (name) => readFileSync(new URL(`stored/${name}`, import.meta.url));
const ROOT = "(;SZ[15]RU[4]";

mainTest("a move adds a branch, and a reload keeps all with comments and marks", async () => {
  const page = await open("#game=tictactoe&moves=b2,a1,c3&ply=1");
  await play(page, "a2");
  await page.locator("#comment").fill("Loses ] at once\\");
  await page.getByLabel("Triangle").check();
  await cell(page, "c1").click();
  await page.getByLabel("A letter").check();
  for (const name of ["a3", "b3", "a3"]) await cell(page, name).click();
  await page.getByLabel("b3, empty, label B").waitFor();
  await page.reload();
  await page.getByLabel("c1, empty, triangle").waitFor();
  assert.equal(await page.locator("#comment").inputValue(), "Loses ] at once\\");
  const wanted = ";B[bb](;W[ac];B[ca])(;W[ab]C[Loses \\] at once\\\\]TR[cc]LB[ba:B])";
  assert.equal(await tree(page), wanted);

  // A move that the tree has leads into its variation.
  await press(page, "Undo");
  await play(page, "a1");
  await sees(page, "#where", "Move 2 of 3");
  await node(page, "a1").focus();
  await page.keyboard.press("ArrowDown");
  await sees(page, "#where", "o a2");
});

pageTest("a deletion, a new order and a wiped comment can each be undone", async () => {
  const page = await open();
  const before = ";B[hh](;W[ii]C[one];B[jj])(;W[aa](;B[bb])(;B[cc]C[two](;W[dd])(;W[dd]C[twin])))";
  await drop(page, `${ROOT}${before})`);
  await visit(page, "two");
  await press(page, "Make main line");
  await page.locator("#comment").fill("");
  await visit(page, "a15");
  assert.match(await tree(page), /^;B\[hh\]\(;W\[aa\]\(;B\[cc\]\(;W\[dd\]/);
  await press(page, "Delete move");
  await sees(page, "#error", "Deleted a15");
  assert.equal(await tree(page), ";B[hh];W[ii]C[one];B[jj]");
  await page.keyboard.press("Control+z");
  await sees(page, "#moves [aria-current]", "a15");
  await press(page, "Revert");
  await sees(page, "#moves [aria-current]", "two");
  await press(page, "Revert");
  await sees(page, "#moves > button", "i7");
  assert.equal(await tree(page), before);
  await page.reload();
  await sees(page, "#moves", "twin");
  assert.equal(await tree(page), before);
});

mainTest("a library opens as one tree, and is saved as it was", async () => {
  const [page, file] = [await open(), library(3000)];
  await drop(page, file, "mine.lib");
  await sees(page, "#moves", "A remark.");
  assert.ok(await page.locator("#entries").isHidden());
  assert.ok((await page.locator("#moves button").count()) < 1000);
  await page.locator("#moves .more").first().click();
  await page.locator(".cell.branch").first().click();
  await sees(page, "#where", "Move 1 of");
  assert.deepEqual(await saved(page, "RenLib"), file);
});

pageTest("text from a file stays text, wherever it is shown", async () => {
  const [page, bad] = [await open(), "<img src=x onerror=alert(1)>"];
  const file = `${ROOT}GN[${bad}];B[hh]C[${bad}]LB[aa:${bad}]N[${bad}];C[${bad}])`;
  await drop(page, file, `${bad}.sgf`);
  for (const part of ["#moves", "#remarks"]) await sees(page, part, bad);
  assert.deepEqual(await harness.signs(page, ".note"), [bad]);
  await press(page, "Open…");
  await sees(page, "#studies", bad);
  assert.equal(await page.locator("main img, dialog img").count(), 0);
});

pageTest("the code page of a library is asked for", async () => {
  const [page, head] = [await open(), library(0).subarray(0, 20)];
  const nodes = Buffer.from("7848bba8d4c20000", "hex");
  await drop(page, Buffer.concat([head, nodes]), "old.lib");
  await press(page, "Renju");
  await press(page, "Simplified Chinese: 花月");
  await sees(page, "#moves", "花月");
  assert.deepEqual((await saved(page, "RenLib")).subarray(-nodes.length), nodes);
});

pageTest(
  "a set-up within a tree, and moves that cannot be played, are kept and shown",
  async () => {
    const page = await open();
    const text = ";B[hh](;W[ii];AB[aa][ba]AE[hh];W[ca])(;W[hh];B[dd])(;B[ee])";
    await drop(page, `${ROOT}${text})`);
    await visit(page, "c15");
    assert.equal((await stones(page)).replaceAll(".", ""), "xxoo");
    await play(page, "o1");
    await page.reload();
    await sees(page, "#moves [aria-current]", "o1");
    await node(page, "d12").click();
    await sees(page, "#error", "Move 2, h8, cannot be played: the cell is taken.");
    await node(page, "e11").click();
    await sees(page, "#error", "out of turn");
    assert.equal((await stones(page)).replaceAll(".", ""), "x");
    assert.equal(await tree(page), text.replace(";W[ca]", "PL[W];W[ca];B[oo]"));
  },
);

pageTest("a side to move in a node of its own counts", async () => {
  const page = await open();
  await drop(page, "(;SZ[3]RU[3,3,3];AB[aa][ba]AW[ab][bb];PL[W])");
  await sees(page, "h2", "o wins in 1 move");
});

test("a damaged or too large file leaves the study as it was", async () => {
  const page = await open("#game=tictactoe&moves=b2");
  await drop(page, library(3000).subarray(0, 4000), "cut.lib");
  await sees(page, "#error.failure", "cut off");
  await drop(page, `${ROOT};B[hh](;W[ii])(;W[i]))`);
  await sees(page, "#error.failure", "cannot be read");
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(
      new File(Array(201).fill(new Blob([new Uint8Array(1 << 20)])), "big.lib"),
    );
    document.dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
  });
  await sees(page, "#error.failure", "at most 200 MB");
  assert.equal(await tree(page), ";B[bb]");
});

mainTest("two tabs work on one study, and lose nothing", async (t) => {
  const by = await profile(t);
  const one = await open("#game=tictactoe&moves=b2", { by });
  await play(one, "a1");
  const other = await open("#game=connect4", { by });
  await press(other, "Open…");
  await other.locator("#studies").getByText("b2 a1").click();
  await visit(other, "b2");
  await Promise.all([play(one, "c1"), play(other, "a2")]);
  await Promise.all([one, other].map((page, it) => page.locator("#comment").fill(`tab ${it}`)));
  for (const page of [one, other]) for (const it of [0, 1]) await sees(page, "#moves", `tab ${it}`);

  await visit(other, "a1");
  await press(other, "Delete move");
  await sees(one, "#where", "Move 1 of 1");
  await other.locator("#error").getByText("Undo").click();
  await sees(one, "#moves", "tab 0");
  await one.reload();
  await sees(one, "#moves", "tab 1");
  assert.equal(await tree(one), ";B[bb](;W[ac];B[cc]C[tab 0])(;W[ab]C[tab 1])");
});

pageTest("a study outlasts a crash, a long row of changes, and its own deletion", async (t) => {
  // Playwright does not let a service worker start again after a crash.
  const by = await profile(t, { serviceWorkers: "block" });
  const first = await open("#game=tictactoe", { by });
  await play(first, "b2");
  const words = "A key for each letter. ".repeat(6);
  await first.locator("#comment").pressSequentially(words);
  await first.goto("chrome://crash").catch(() => {});

  const page = await open("#game=connect4", { by });
  for (let turn = 0; turn < 2; turn++) {
    await press(page, "Open…");
    await page.locator("#studies").getByText("b2").click();
    await sees(page, "#moves", "A key");
    assert.equal(await page.locator("#comment").inputValue(), words);
    await press(page, "Open…");
    await press(page, "Delete b2");
    await sees(page, "#studies", "deleted; opening it brings it back");
    assert.equal(await stones(page), ".........");
    await page.reload();
  }
  await press(page, "Open…");
  await press(page, "Delete b2 for good");
  await page.locator("#studies").getByText("b2").waitFor({ state: "detached" });
});

pageTest(
  "a tab keeps its work, and its results their places, when another folds the changes",
  async (t) => {
    const by = await profile(t);
    const one = await open("", { by });
    const setUp = ";AB[aa][ba]AW[ab][bb]";
    await drop(one, `(;SZ[3]RU[3,3,3](${setUp}PL[B]C[ONE])(${setUp}PL[W]C[TWO]))`, "two.sgf");
    await visit(one, "TWO");
    await one.locator("#comment").press("End");
    await one.locator("#comment").pressSequentially(".".repeat(110));
    const other = await open("#game=connect4", { by });
    await press(other, "Open…");
    await other.locator("#studies").getByText("two.sgf").click();
    await sees(other, "#moves", "TWO");

    await press(one, "Make main line");
    await play(one, "c1");
    await other.locator("#comment").fill("root");
    await sees(one, "#moves", "root");
    await sees(one, "#moves [aria-current]", "c1");
    await one.reload();
    await sees(one, "#moves [aria-current]", "c1");
    await visit(one, "ONE");
    for (const page of [one, other]) {
      await node(page, "ONE").getByTitle("Proved: x wins").waitFor();
      await node(page, "TWO").getByTitle("Proved: o wins").waitFor();
      assert.match(await tree(page), /TWO\.{110}\];W\[cc\]\)\(.*ONE/);
    }
  },
);

pageTest("no undo loses anything, and Back does not bring a deleted move back", async () => {
  const page = await open("#game=tictactoe&moves=b2,a1,c3&ply=1");
  await play(page, "a2");
  await visit(page, "a1");
  await press(page, "Delete move");
  await sees(page, "#error", "Deleted");
  await page.locator("#comment").fill("Stays");
  await page.locator("#error").getByText("Undo").click();
  await visit(page, "Stays");
  await page.keyboard.press("Control+z");
  await sees(page, "#where", "Start");
  const whole = ";B[bb]C[Stays](;W[ac];B[ca])(;W[ab])";
  assert.equal(await tree(page), whole);
  await press(page, "Revert");
  await node(page, "Stays").waitFor({ state: "detached" });
  await press(page, "Make that edit again");
  await visit(page, "a2");
  await press(page, "Next comment");
  await sees(page, "#moves [aria-current]", "Stays");
  await page.getByLabel("Move numbers").check();
  await page.getByLabel("b2, x, move 1").waitFor();

  await visit(page, "a1");
  await press(page, "Delete move");
  await sees(page, "#error", "Deleted");
  await page.goBack();
  await page.waitForURL(/moves=b2$/);
  await press(page, "Revert");
  await sees(page, "#moves", "c3");
  assert.equal(await tree(page), whole);
});

const REFUSALS = {
  full: () => {
    IDBObjectStore.prototype.add = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  },
  refused: () => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("Denied", "SecurityError");
    };
  },
};
for (const [state, script] of Object.entries(REFUSALS)) {
  pageTest(`when storage is ${state}, the page says so and offers the file`, async (t) => {
    const by = await profile(t);
    await by.addInitScript(script);
    const page = await open("#game=tictactoe&moves=b2,a1&ply=1", { by });
    await play(page, "a2");
    await sees(page, "#unsaved", "full or refused");
    await press(page, "New game");
    await page.waitForURL(/3,3,3$/);
    assert.match(
      String(readFileSync(await download(page, "Save it as a file"))),
      /W\[ac\].*W\[ab\]/s,
    );
    await page.goBack();
    await sees(page, "#moves", "a1");
  });
}

pageTest("version 1 of a study opens, as a file and from the browser's store", async (t) => {
  const page = await open("#game=tictactoe", { by: await profile(t) });
  await drop(page, stored("study-1.sgf"));
  await sees(page, "#where", "Move 2 of 3: o h9");
  const whole = ";B[hh]FC[x][hg]C[花月\nsecond line](;W[hg]FS[1]TR[aa]LB[bb:A];B[ig]FC[x])";
  const head = "GN[Kept \\] safe]FE[GBK]";
  assert.equal(await tree(page), `${head}${whole}(;W[ig]HO[1])(;W[ig]C[twin])(;W[aa])`);

  const texts = ["study-1.sgf", "changes-1.sgf"].map((name) => [...stored(name)]);
  await page.evaluate(async (texts) => {
    const request = indexedDB.open("forcewin");
    await new Promise((done) => (request.onsuccess = done));
    const all = request.result.transaction(["studies", "texts"], "readwrite");
    const game = {
      name: "15,15,5,renju",
      columns: 15,
      rows: 15,
      k: 5,
      gravity: false,
      passes: true,
    };
    all
      .objectStore("studies")
      .put({ id: "old", game, title: "From version 1", time: 0, isKept: true });
    for (const text of texts)
      all
        .objectStore("texts")
        .add({ study: "old", isWhole: text === texts[0], text: new Uint8Array(text) });
    await new Promise((done) => (all.oncomplete = done));
  }, texts);
  await press(page, "Open…");
  await page.locator("#studies").getByText("From version 1").click();
  await sees(page, "#moves", "changed");
  const changed =
    ";B[hh]C[花月\nsecond line](;W[ig]C[changed];B[ii])(;W[hg]FS[1]LB[bb:A];B[ig]FC[x])(;W[ig]HO[1])(;W[oo]C[back];B[nn])";
  assert.equal(await tree(page), head + changed);
  await node(page, "h8").getByTitle("Proved: x wins").waitFor();
});
