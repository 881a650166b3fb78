// What only the static site has to do.

import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { gzipSync } from "node:zlib";

import * as harness from "./harness.js";
import { SITE, site } from "./hosts.js";

const { GOMOKU_WIN, isSite, launch, link, open, sees, stones } = harness;
const [test, mainTest] = isSite ? [harness.test, harness.mainTest] : [() => {}, () => {}];

const data = ({ sent }) =>
  [...sent.keys()].filter((name) => name.startsWith("package/data/")).sort();

test("the first answer is a small download, and each game loads only its own files", async (t) => {
  const host = await site();
  t.after(host.stop);
  const page = await open("", { address: host.address });
  await sees(page, "h2", "x wins");
  await page.evaluate(() => navigator.serviceWorker.ready);
  const packed = [...host.sent.values()].reduce((sum, file) => sum + gzipSync(file).length, 0);
  const sizes = readdirSync(SITE, { recursive: true }).map(
    (name) => statSync(`${SITE}/${name}`).size,
  );
  t.diagnostic(`${packed} bytes packed, of ${sizes.reduce((a, b) => a + b)} in all`);
  assert.ok(packed < 1_500_000 && sizes.reduce((a, b) => a + b) < 12_000_000);
  assert.deepEqual(data(host), []);

  await page.locator("#game").selectOption({ label: "Connect Four" });
  await sees(page, "h2", "x wins");
  await sees(page, ".scores", "+1");
  assert.deepEqual(data(host), ["package/data/connect4.book"]);
});

mainTest("after one visit it works offline, with or without a game's files", async (t) => {
  const host = await site();
  t.after(host.stop);
  const page = await open("#game=connect4", { address: host.address });
  await sees(page, ".scores", "+1");
  const isKept = () =>
    page.evaluate(async () => Boolean(await caches.match("package/data/connect4.book")));
  while (!(await isKept())) await page.waitForTimeout(50);
  host.stop();
  await page.reload();
  await sees(page, "h2", "x wins in 21 moves");
  await page.evaluate((hash) => (location.hash = hash), link("gomoku", GOMOKU_WIN));
  await sees(page, "h2", "o wins");
});

test("a login page is not kept as a book", async (t) => {
  const host = await site();
  t.after(host.stop);
  const page = await open("", { address: host.address });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  host.faults.set("package/data/connect4.book", (response) => response.end("<h1>Log in</h1>"));
  await page.locator("#game").selectOption({ label: "Connect Four" });
  await sees(page, "#progress", "nodes");
  host.faults.clear();
  await page.reload();
  await sees(page, "h2", "x wins in 21 moves");
});

test("a book that never comes does not hold up the solver's move", async (t) => {
  const host = await site();
  t.after(host.stop);
  host.faults.set("package/data/gomoku.wins", () => {});
  const page = await open("#game=tictactoe", { address: host.address });
  await harness.tab(page, "Play");
  await page.locator("#game").selectOption({ label: "Gomoku" });
  await harness.cell(page, "h8").click();
  await sees(page, "#solver-says", "only its best try");
});

mainTest("a search that is cancelled stops, and keeps its worker", async () => {
  const page = await open("#game=12,12,5,gravity");
  await sees(page, "#progress", "nodes");
  // On a busy machine no grace is long enough, so here it never ends.
  await page.evaluate(() => {
    const later = setTimeout;
    window.setTimeout = (work, time) => (time === 700 ? 0 : later(work, time));
  });
  await page.locator("#game").selectOption({ label: "Tic-tac-toe" });
  await page.locator("h2", { hasText: "a draw" }).waitFor({ timeout: 15_000 });
});

for (const megabytes of [40, 16]) {
  test(`a browser that grants ${megabytes} MB still has a page that works`, async (t) => {
    const by = await launch([`--js-flags=--wasm-max-mem-pages=${16 * megabytes}`]);
    t.after(() => by.close());
    const page = await open(link("gomoku", GOMOKU_WIN), { by });
    await sees(page, "h2", megabytes > 16 ? "o wins" : "The outcome is unknown.");
    if (megabytes === 16) await sees(page, "#effort", "refused memory");
    await harness.cell(page, "a1").click();
    await sees(page, "#where", "Move 16");
    assert.equal((await stones(page)).replaceAll(".", "").length, 16);
  });
}
