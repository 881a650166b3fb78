// Every screen against axe. The two hosts have the same markup, so one is enough.

import assert from "node:assert/strict";

import axe from "axe-core";

import * as harness from "./harness.js";
import { database } from "./made-up.js";

const { cell, drop, link, open, pageTest, press, profile, sees, tab } = harness;

const STUDY =
  "(;SZ[3]RU[3,3,3];B[bb]C[Centre]TR[aa](;W[ba]HO[1];B[bc];W[aa]FC[o])(;W[bb])(;W[ac]))";
const SCREENS = {
  "a light desktop": { viewport: { width: 1280, height: 800 }, colorScheme: "light" },
  "a dark phone": { viewport: { width: 360, height: 740 }, colorScheme: "dark" },
};

for (const [screen, { viewport, colorScheme }] of Object.entries(SCREENS)) {
  pageTest(`every screen passes axe on ${screen}, and fits its width`, async (t) => {
    const page = await open("", { by: await profile(t) });
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.evaluate(axe.source);
    const faults = [];
    const check = async (name, selector, text) => {
      await sees(page, selector, text);
      const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
      faults.push(...violations.flatMap(({ id, nodes }) => `${name}: ${id} at ${nodes[0].html}`));
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      if (width > viewport.width) faults.push(`${name} is too wide`);
    };

    await check("the sample", "h2", "x wins");
    await drop(page, STUDY, "study.sgf");
    await harness.visit(page, "b3");
    await page.getByLabel("Review", { exact: true }).check();
    await check("a study", "#review-jumps", "Missed win");
    await page.getByLabel("Threats").check();
    await check("threats", "h2", "threat");
    await page.getByLabel("Threats").uncheck();
    for (const [name, text] of Object.entries({
      Why: "x wins",
      Trace: "begins",
      Play: "Your move",
    })) {
      await tab(page, name);
      await check(name, "h2", text);
    }
    await tab(page, "Puzzle");
    await press(page, "New puzzle");
    await check("a puzzle", "h2", "to move and win");
    await tab(page, "Set up");
    await check("the set-up", "h2", "Click a cell");
    await press(page, "Done");
    for (const name of ["Open…", "Save…", "Other game…"]) {
      await press(page, name);
      await check(name, "dialog[open]", "");
      await page.keyboard.press("Escape");
    }
    await page.evaluate((hash) => (location.hash = hash), "#game=connect4");
    await check("Connect Four", ".scores", "+1");
    await drop(page, "(;SZ[15];B[hh])");
    await check("a question", "#error", "names no rule");
    await drop(page, database(40), "games.rif");
    await sees(page, "#collections", "40 games");
    await cell(page, "h8").click();
    await check("the explorer", "#played", "h9");
    await page.evaluate((hash) => (location.hash = hash), link("renju", "c3d4e3c5"));
    await check("estimates", "#estimate", "A guess");
    assert.deepEqual(faults, []);
  });
}
