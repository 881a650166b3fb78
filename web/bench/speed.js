// The site in Chromium against the native solver, on one thread and with the same answers.
//
// Both get the page's own request for each position, and take turns. The times are the solver's own.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { chromium } from "playwright-core";

import { ROOT, serve, site } from "../tests/hosts.js";

/** The positions that one side solves before the other has its turn. */
const BATCH = 20;

const rows = (name) =>
  readFileSync(`${ROOT}/crates/forcewin-cli/benches/data/${name}`, "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(/\s/));

const SETS = {
  "Connect Four, middle": rows("connect4-middle.txt").map(([start]) => ({
    game: "connect4",
    start,
    shortest: true,
  })),
  "Gomoku, wins": rows("gomoku.tsv")
    .filter(([, , outcome]) => outcome === "win")
    .map(([game, start]) => ({ game, start })),
};

/** Runs in the page. */
async function solve(batch) {
  const api = await import(new URL("api.js", location.href).href);
  const answers = [];
  for (const asked of batch)
    answers.push(await api.ask("solve", asked, new AbortController().signal));
  return answers;
}

// Each of the server's searches gets a quarter of its memory, which is then as much as the site's.
const hosts = [await serve(["--threads", "1", "--memory", "2G"]), await site()];
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM || undefined });
try {
  const pages = await Promise.all(hosts.map(() => browser.newPage()));
  await Promise.all(pages.map((page, side) => page.goto(hosts[side].address)));
  await Promise.all(pages.map((page) => page.getByText("x wins").waitFor()));
  for (const [name, positions] of Object.entries(SETS)) {
    const [native, wasm] = [[], []];
    for (let first = 0; first < positions.length; first += BATCH) {
      const batch = positions.slice(first, first + BATCH);
      native.push(...(await pages[0].evaluate(solve, batch)));
      wasm.push(...(await pages[1].evaluate(solve, batch)));
    }
    // A time limit cuts the slower side short, so only what both have solved is compared.
    const isSolved = ({ outcome }) => outcome !== "unknown";
    const [ours, theirs] = [wasm, native].map((answers) =>
      answers.filter((_, index) => isSolved(wasm[index]) && isSolved(native[index])),
    );
    const gist = ({ outcome, score }) => [outcome, score];
    assert.deepEqual(ours.map(gist), theirs.map(gist));
    const sum = (answers, field) => answers.reduce((total, answer) => total + answer[field], 0);
    const ratio = (field) => (sum(ours, field) / sum(theirs, field)).toFixed(2);
    const summary = (all, both) =>
      `${all.filter(isSolved).length} solved, ${sum(both, "seconds").toFixed(2)} s`;
    console.log(`${name}: site ${summary(wasm, ours)}; native ${summary(native, theirs)}`);
    console.log(`  ${ratio("seconds")} times the time, for ${ratio("nodes")} times the nodes`);
  }
} finally {
  await browser.close();
  hosts.forEach((host) => host.stop());
}
