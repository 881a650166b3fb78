import assert from "node:assert/strict";
import { test } from "node:test";

import { GOMOKU_WIN, open, press, sees } from "./harness.js";

const GAMES = {
  sample: ["", "grid"],
  tictactoe: ["#game=tictactoe&moves=b2,b3", "grid"],
  connect4: ["#game=connect4&moves=4,4,4,3", "discs"],
  gomoku: [`#game=gomoku&moves=${GOMOKU_WIN.match(/[a-z]\d+/g)}`, "stones"],
  wide: ["#game=26,3,3,gravity", "discs"],
};
const SCREENS = {
  desktop: { viewport: { width: 1200, height: 760 }, colorScheme: "light" },
  phone: { viewport: { width: 360, height: 740 }, colorScheme: "dark", deviceScaleFactor: 2 },
};

for (const [screen, options] of Object.entries(SCREENS)) {
  test(`every game fits a ${screen}, on a board that suits it`, async () => {
    for (const [name, [hash, look]] of Object.entries(GAMES)) {
      const page = await open(hash, options);
      if (name !== "wide") await sees(page, "h2", /wins|loses|draw/);
      assert.equal(await page.locator("#stage").getAttribute("data-look"), look);
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      const { y, height } = await page.locator("#board").boundingBox();
      assert.ok(width <= options.viewport.width && y + height <= options.viewport.height, name);
      if (process.env.SCREENSHOTS) {
        await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${screen}.png` });
      }
      await page.close();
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
