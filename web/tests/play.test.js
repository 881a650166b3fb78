import assert from "node:assert/strict";
import { test } from "node:test";

import { cell, open, press, sees, stones, tab } from "./harness.js";

/** Plays the first free cell on every turn, and gives the page's last word. */
async function playOut(page) {
  for (;;) {
    await sees(page, "h2", /Your move|won|draw/);
    const title = await page.locator("h2").textContent();
    if (title !== "Your move.") return title;
    const ply = await page.locator("#moves button").count();
    await page.locator(".cell.open").first().click();
    await page.locator("#moves button").nth(ply).waitFor();
  }
}

for (const side of ["x", "o"]) {
  test(`a game as ${side} is played to its end`, async () => {
    const page = await open("#game=tictactoe");
    await tab(page, "Play");
    await page.locator("#side").getByLabel(side).check();
    assert.equal(await playOut(page), `${side === "x" ? "o" : "x"} has won. The solver wins.`);
    assert.equal(await page.locator(".overlay .run").count(), 1);
    assert.equal(await page.locator(".cell .badge").count(), 0);
    await sees(page, "#solver-says", "It has solved");

    for (const name of ["Solve", "Play"]) await tab(page, name);
    await sees(page, "h2", "The solver wins.");
    const end = await stones(page);
    await press(page, "Undo");
    await sees(page, "h2", "Your move.");
    assert.equal((await stones(page)).split(".").length, end.split(".").length + 2);
    await page.getByLabel("Show hints").check();
    await page.locator(".cell .badge.loss").first().waitFor();
  });
}

test("an unsolved move is called a best try", async () => {
  const page = await open("#game=gomoku-standard");
  await tab(page, "Play");
  await cell(page, "h8").click();
  await sees(page, "#solver-says", "has not solved that position, so this is only its best try");
  assert.equal([...(await stones(page)).replaceAll(".", "")].sort().join(""), "ox");
});

test("Renju shows its forbidden points, and two passes end it", async () => {
  const page = await open("#game=renju&moves=f8,a1,g8,a3,h9,a5,h10,a7");
  await page.locator(".cell .foul").waitFor();
  assert.equal(
    await cell(page, "h8").getAttribute("aria-label"),
    "h8, empty, forbidden to x: double three",
  );
  await cell(page, "h8").click();
  await page.locator("#pass").click();
  await sees(page, "#moves", "x pass");
  await page.locator("#pass").click();
  await sees(page, "h2", "Both sides have passed");
});
