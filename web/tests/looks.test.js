import assert from "node:assert/strict";

import { GOMOKU_WIN, PHONE, isInSight, link, open, press, sees, tab, test } from "./harness.js";
import { ROOT } from "./hosts.js";

const GAMES = {
  sample: ["", "grid"],
  tictactoe: ["#game=tictactoe&moves=b2,b3", "grid"],
  connect4: ["#game=connect4&moves=4,4,4,3", "discs"],
  gomoku: [link("gomoku", GOMOKU_WIN), "stones"],
  renju: [link("renju", "f8a1g8a3h9a5h10o7d4o9c3"), "stones"],
  wide: ["#game=26,3,3,gravity", "discs"],
};
const TABS = ["Study", "Why", "Trace", "Play", "Puzzle", "Set up"];
const SCREENS = {
  desktop: { viewport: { width: 1200, height: 760 }, colorScheme: "light" },
  phone: { viewport: { width: 360, height: 740 }, colorScheme: "dark", deviceScaleFactor: 2 },
};

for (const [screen, options] of Object.entries(SCREENS)) {
  test(`every game fits a ${screen}, on a board that suits it`, async () => {
    for (const [name, [hash, look]] of Object.entries(GAMES)) {
      const page = await open(hash, options);
      if (name !== "wide" && name !== "renju") await sees(page, "h2", /wins|loses|draw/);
      assert.equal(await page.locator("#stage").getAttribute("data-look"), look);
      for (const label of process.env.SCREENSHOTS ? TABS : TABS.slice(0, 1)) {
        await tab(page, label);
        await page.evaluate(() => scrollTo(0, 0));
        const width = await page.evaluate(() => document.documentElement.scrollWidth);
        assert.ok(width <= options.viewport.width && (await isInSight(page, "#board")), name);
        if (!process.env.SCREENSHOTS) continue;
        await page.waitForTimeout(1000);
        const path = `${process.env.SCREENSHOTS}/${screen}-${name}-${label}.png`;
        await page.screenshot({ path, fullPage: true });
      }
    }
  });
}

test("the colours follow the system until they are switched", async () => {
  const page = await open("", { colorScheme: "dark" });
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const dark = await background();
  await press(page, "Switch between light and dark");
  await page.reload();
  await page.getByRole("gridcell").first().waitFor();
  assert.notEqual(await background(), dark);
});

test("on a phone, a file comes into sight with its move number and its verdict", async () => {
  const page = await open("", PHONE);
  await page.locator("#comment").scrollIntoViewIfNeeded();
  await press(page, "Open…");
  await page.locator("#file").setInputFiles(`${ROOT}/samples/tournament-game.sgf`);
  await sees(page, "#where", /^Move (\d+) of \1:/);
  for (const part of ["h2", "#where", "#board", "#steps"])
    assert.ok(await isInSight(page, part), part);
});

test("on a phone, the one move that matters has the only label, and it can be read", async () => {
  const page = await open(link("gomoku-standard", "h8g8i8i9j8h10k8"), PHONE);
  await page.getByLabel("l8, empty, loses").waitFor();
  // A label is replaced when its move's result grows, so it is found and measured in one step.
  const labels = await page.evaluate(() =>
    [...document.querySelectorAll(".cell .badge")].map((label) => ({
      name: label.parentElement.ariaLabel,
      size: parseFloat(getComputedStyle(label).fontSize),
    })),
  );
  assert.equal(labels.length, 1);
  assert.match(labels[0].name, /^l8/);
  assert.ok(labels[0].size >= 11, `${labels[0].size}px`);
});
