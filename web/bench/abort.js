// How long an aborted search of the npm package goes on: until its `Solver` has answered the next call.

import { chromium } from "playwright-core";

import { site } from "../tests/hosts.js";

/** Runs in Node.js and in the page. */
async function measure(address) {
  const { Solver } = await import(address);
  const searches = [
    ["solve", "empty", "12,12,5,gravity"],
    ["solve", "empty", "9,9,5"],
    ["solve", "h8i9i8", "renju"],
    ["advise", "h8i9i8", "renju"],
  ];
  const times = [];
  for (const [name, position, game] of searches) {
    for (let round = 0; round < 10; round++) {
      const [solver, stop] = [new Solver(), new AbortController()];
      const search = solver[name](position, { game, time: null, signal: stop.signal });
      await new Promise((resolve) => setTimeout(resolve, 300 + 37 * round));
      const start = performance.now();
      stop.abort();
      await search.catch(() => solver.solve("xx./oo./..."));
      times.push(performance.now() - start);
      solver.close();
    }
  }
  times.sort((one, other) => one - other);
  return `median ${times[times.length / 2].toFixed(0)} ms, worst ${times.at(-1).toFixed(0)} ms`;
}

console.log("Node.js:", await measure("../package/index.js"));
const host = await site();
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM || undefined });
const page = await browser.newPage();
await page.goto(`${host.address}icon.svg`);
console.log("Chromium:", await page.evaluate(measure, `${host.address}package/index.js`));
await browser.close();
host.stop();
