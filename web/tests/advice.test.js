import assert from "node:assert/strict";

import { cell, link, mainTest, open, press, sees, signs, stones, tab, test } from "./harness.js";

mainTest("an unproved position gets estimates, which do not look like results", async () => {
  const page = await open(link("renju", "c3d4e3c5"));
  await sees(page, "#estimate", /A guess, not a result: x has ~\d+%/);
  assert.equal(await page.locator("#advice dt").count(), 5);
  assert.match((await signs(page, ".guess"))[0], /^~\d+$/);
  assert.equal(await page.getByLabel(/, estimated at ~\d+%$/).count(), 5);
  assert.equal(await page.locator(".cell .badge:is(.win, .draw)").count(), 0);
  assert.equal(await page.locator("#best").getAttribute("aria-disabled"), "true");
});

test("a proved position has no estimates", async () => {
  const page = await open(link("renju", "h8a1i8a3j8a5"));
  await sees(page, "h2", "x wins");
  assert.ok(await page.locator("#estimates").isHidden());
  assert.equal(await page.locator(".cell .guess").count(), 0);
});

test("a level and a seed give the same reply again, and outlast a reload", async () => {
  const replies = [];
  while (replies.length < 2) {
    const page = await open(link("renju", "c3d4"));
    await tab(page, "Play");
    await page.locator("#level").selectOption("2");
    await page.locator("#seed").fill("7");
    await cell(page, "e3").click();
    await sees(page, "#solver-says", "It plays at level 2.");
    replies.push(await stones(page));
    await page.reload();
    await sees(page, "h2", "Your move.");
    assert.deepEqual([await page.inputValue("#level"), await page.inputValue("#seed")], ["2", "7"]);
  }
  assert.equal(replies[0], replies[1]);
});

test("a review draws the chances, names a costly move, and can search on", async () => {
  const page = await open(link("renju", "c3d4e3c5o15"));
  await page.getByLabel("Review", { exact: true }).check();
  await sees(page, "#review-jumps", "By estimate: Move 5, x o15: from ~");
  const points = await page.locator("#bars polyline").getAttribute("points");
  assert.equal(points.split(" ").length, 6);
  await sees(page, "#review-effort", /Time ran out with \d positions? not proved/);
  await press(page, "Review further");
  await page.locator("#review-longer").waitFor({ state: "hidden" });
  assert.equal(await page.locator("#bars polyline").count(), 1);
});
