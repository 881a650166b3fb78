// A library of a million nodes and a database of 150,000 games, in Chromium on both hosts.
//
// Each step is timed from its key to the frame that shows it, with the analysis running beside it.
// NODES and GAMES choose other sizes.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { launch } from "../tests/browsers.js";
import { serve, site } from "../tests/hosts.js";
import { database, library, random } from "../tests/made-up.js";

const [NODES, GAMES] = [process.env.NODES ?? 1e6, process.env.GAMES ?? 150_000].map(Number);
const STEPS = 200;

const folder = mkdtempSync(join(tmpdir(), "forcewin-"));
const [lib, rif] = ["large.lib", "large.rif"].map((name) => join(folder, name));
writeFileSync(lib, library(NODES));
writeFileSync(rif, database(GAMES));

/** Runs in the page. Gives the milliseconds until the board has changed and been drawn, if it does. */
function step(key) {
  const [start, before] = [performance.now(), location.hash];
  const stage = document.querySelector("#stage");
  stage.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  return new Promise((done) => {
    const look = () => {
      const time = performance.now() - start;
      if (location.hash !== before) setTimeout(() => done([performance.now() - start]));
      else if (time > 400) done([]);
      else requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
  });
}

async function steps(page, keys) {
  const [times, below] = [[], random(7)];
  while (times.length < STEPS) {
    times.push(...(await page.evaluate(step, keys[below(keys.length)])));
    await page.waitForTimeout(100);
  }
  times.sort((a, b) => a - b);
  const at = (share) => times[Math.floor(share * (STEPS - 1))].toFixed(0);
  return `median ${at(0.5)} ms, 95% ${at(0.95)} ms, worst ${at(1)} ms`;
}

async function timed(work) {
  const start = performance.now();
  await work();
  return `${((performance.now() - start) / 1000).toFixed(1)} s`;
}

const browser = await launch();
try {
  for (const [name, start] of Object.entries({ serve: () => serve([]), site })) {
    const [host, page] = [await start(), await browser.newPage()];
    const sees = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
    const opening = (file, selector, text) =>
      timed(() => page.setInputFiles("#file", file).then(() => sees(selector, text)));
    page.setDefaultTimeout(600_000);
    await page.goto(`${host.address}#game=tictactoe`);
    await sees("h2", "a draw");
    console.log(`${name}: the library opens in ${await opening(lib, "#where", "Start")}`);
    const keys = ["ArrowRight", "ArrowRight", "ArrowLeft", "ArrowLeft", "ArrowDown", "ArrowUp"];
    console.log(`  a step: ${await steps(page, [...keys, "ArrowRight"])}`);
    console.log(`  a reload: ${await timed(() => page.reload().then(() => sees("#moves", "1.")))}`);

    await page.goto(`${host.address}#game=renju&moves=h8,h9,i9,a1`);
    console.log(`  the games are taken in in ${await opening(rif, "#error", "has taken in")}`);
    console.log(`  a step with them: ${await steps(page, ["ArrowLeft", "ArrowRight"])}`);
    await page.close();
    host.stop();
  }
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
