import assert from "node:assert/strict";

import { cell, failOnce, mainTest, open, press, sees, stones, tab, test } from "./harness.js";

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
  mainTest(`a game as ${side} is played to its end`, async () => {
    const page = await open("#game=tictactoe");
    await tab(page, "Play");
    await page.locator("#side").getByLabel(side).check();
    assert.equal(await playOut(page), `${side === "x" ? "o" : "x"} has won. The solver wins.`);
    assert.equal(await page.locator(".overlay .run").count(), 1);
    assert.equal(await page.locator(".cell .badge").count(), 0);
    await sees(page, "#solver-says", "It has solved");

    for (const name of ["Study", "Play"]) await tab(page, name);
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
  const page = await open("#game=renju");
  await tab(page, "Play");
  await cell(page, "e5").click();
  await sees(page, "#solver-says", "has not solved that position, so this is only its best try");
  assert.equal([...(await stones(page)).replaceAll(".", "")].sort().join(""), "ox");
});

mainTest("Renju shows its forbidden points, and two passes end it", async () => {
  const page = await open("#game=renju&moves=f8,a1,g8,a3,h9,a5,h10,a7");
  await page.locator(".cell .foul").waitFor();
  assert.equal(
    await cell(page, "h8").getAttribute("aria-label"),
    "h8, empty, forbidden to x: double three",
  );
  await sees(page, "#foul-key", "forbidden to x");
  await cell(page, "h8").click();
  await sees(page, "#error", "x may not play h8: that is a foul, double three.");
  await page.locator("#pass").click();
  await sees(page, "#moves", "x pass");
  await page.locator("#pass").click();
  await sees(page, "h2", "Both sides have passed");
});

test("arrowing past the tab does not let the solver move", async () => {
  const page = await open("#game=tictactoe");
  await tab(page, "Play");
  await tab(page, "Study");
  await cell(page, "b2").click();
  await sees(page, "h2", "o to move: a draw");
  await tab(page, "Trace");
  await page.keyboard.press("ArrowDown");
  await sees(page, "h2", "Your move.");
  await page.keyboard.press("ArrowDown");
  await sees(page, "h2", "Find the forced win");
  assert.equal(await stones(page), "....x....");
});

test("a reload keeps the tab and the side, and shows no answer", async () => {
  const page = await open("#game=tictactoe");
  await tab(page, "Play");
  await page.locator("#side").getByLabel("o").check();
  await sees(page, "#solver-says", "The solver played");
  await page.reload();
  await sees(page, "h2", "Your move.");
  assert.ok(await page.locator("#side").getByLabel("o").isChecked());
  assert.equal(await page.locator(".cell .badge").count(), 0);
});

test("changing sides after a loss does not make it a win", async () => {
  const page = await open("#game=tictactoe");
  await tab(page, "Play");
  assert.equal(await playOut(page), "o has won. The solver wins.");
  await page.locator("#side").getByLabel("o").check();
  assert.equal(await page.locator("h2").textContent(), "o has won. The solver wins.");
});

test("after a failure the solver is not said to think, and the error goes with the next try", async () => {
  const page = await open("#game=tictactoe");
  await tab(page, "Play");
  await failOnce(page, "reply");
  await cell(page, "b2").click();
  await sees(page, "#error", /does not answer|could not be loaded/);
  assert.equal(await page.locator("h2").textContent(), "There is no answer.");
  await press(page, "Let the solver move");
  await sees(page, "h2", "Your move.");
  assert.equal(await page.locator("#error").textContent(), "");
});

test("a double click plays one move", async () => {
  const page = await open("#game=connect4");
  await cell(page, "column 4, row 6").dblclick();
  await cell(page, "column 1, row 6").click();
  await page.waitForURL(/moves=4,1$/);
});

test("Back never makes the solver move", async () => {
  const page = await open("#game=tictactoe&moves=b2");
  await page.evaluate(() => (location.hash = "#game=tictactoe"));
  await sees(page, "h2", "x to move: a draw");
  await tab(page, "Play");
  await sees(page, "h2", "Your move.");
  await page.goBack();
  await sees(page, "#moves", "b2");
  await sees(page, "h2", "Your move.");
  assert.equal(await stones(page), "....x....");
});

for (const game of ["gomoku", "gomoku-standard"]) {
  test(`in ${game} the solver keeps Black's win beyond the opening`, async () => {
    const page = await open(`#game=${game}`);
    await tab(page, "Play");
    await page.locator("#side").getByLabel("o").check();
    for (const names of [["h9"], ["g7", "g8"], ["f10", "i7", "j6"]]) {
      await sees(page, "h2", "Your move.");
      await sees(page, "#solver-says", "It has solved that position.");
      const ply = await page.locator("#moves button").count();
      const free = names.map((name) => `.cell.open[aria-label^="${name},"]`).join();
      await page.locator(free).first().click();
      await page
        .locator("#moves button")
        .nth(ply + 1)
        .waitFor();
    }
    await sees(page, "#solver-says", "It has solved that position.");
  });
}
