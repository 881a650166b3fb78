// The package in a page that Vite has built, or serves, with no settings.

import assert from "node:assert/strict";
import { test } from "node:test";

import { build, createServer, preview } from "vite";

import { launch } from "../browsers.js";
import { FOLDER, GOMOKU_WIN, command, timeless, write } from "./project.js";

write("index.html", `<script type="module" src="page.js"></script>`);
write("page.js", `import * as forcewin from "forcewin"; window.forcewin = forcewin;`);

const local = { host: "127.0.0.1", port: 0 };
const project = { root: FOLDER, logLevel: "error", server: local, preview: local };
const SERVERS = {
  built: async () => (await build(project), preview(project)),
  served: async () => (await createServer(project)).listen(),
};

/** Runs in the page. */
async function work(win) {
  const { Position, Solver, advise, solve, verify } = window.forcewin;
  const { proof } = await solve(win, { game: "gomoku", proof: true });
  const [solver, stop] = [new Solver(), new AbortController()];
  const endless = { game: "12,12,5,gravity", time: null, signal: stop.signal };
  const aborted = solver.solve("empty", { ...endless, onProgress: () => stop.abort() });
  return [
    await aborted.catch(({ name }) => name),
    await solver.solve(new Position("445").play("3"), { shortest: true }),
    await advise("h8i9i8", { game: "renju", nodes: 3000, time: null }),
    (await verify(proof)).outcome,
  ];
}

for (const [name, start] of Object.entries(SERVERS)) {
  test(`a page that is ${name} by Vite solves, advises, verifies and aborts`, async (t) => {
    const [server, browser] = await Promise.all([start(), launch()]);
    t.after(() => Promise.all([browser.close(), server.close()]));
    const [page, [address]] = [await browser.newPage(), server.resolvedUrls.local];
    const requests = [];
    page.on("request", (request) => requests.push(request.url().replace("blob:", "")));
    await page.goto(address);
    await page.waitForFunction(() => window.forcewin);
    assert.deepEqual(timeless(await page.evaluate(work, GOMOKU_WIN)), [
      "AbortError",
      ...command("solve", "--shortest", "4453"),
      ...command("advise", "--game=renju", "--nodes=3000", "--time=none", "h8i9i8"),
      "win",
    ]);
    assert.deepEqual(
      requests.filter((url) => !url.startsWith(address)),
      [],
    );
  });
}
