// A host and a browser for all the tests. HOST is `serve` or `site`, and with
// BROWSER=firefox only the main tests run.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, test as anyTest } from "node:test";

import { isFirefox, launch } from "./browsers.js";
import * as hosts from "./hosts.js";

export { launch };

export const GOMOKU_WIN = "i12f11h10d7j7d8h12d9d10g12h13h11j11k10f8";
export const PHONE = { viewport: { width: 360, height: 640 } };
export const isSite = process.env.HOST === "site";

/**
 * Firefox's note on a request that is dropped while the service worker has it, as when a test ends
 * during a download. A service worker that fails gets other words.
 */
const DROPPED = "A ServiceWorker intercepted the request and encountered an unexpected error";

/**
 * On a busy machine, about one load of the site in several hundred never hears from its solver, for a
 * reason that is not known. Such a test says what the page showed, and gets one more try.
 */
export function mainTest(name, body) {
  anyTest(name, async (t) => {
    try {
      await body(t);
    } catch (error) {
      if (!isSite || error.name !== "TimeoutError" || !latest) throw error;
      const shown = String(await latest.locator("h2, #error, #progress").allTextContents());
      t.diagnostic(`The page showed "${shown}", and had ${latest.workers().length} workers.`);
      if (!/Loading the solver|Thinking/.test(shown)) throw error;
      await body(t);
    }
  });
}

export const test = isFirefox ? () => {} : mainTest;
/** For what is the same on both hosts. */
export const pageTest = isSite ? () => {} : test;

let host, browser, latest;
let visits = 0;
/** A new page takes longer than most tests, so one is kept for each set of options. */
const pages = new Map();
const [strays, faults] = [[], []];

afterEach(async () => {
  // Leaving the page ends its searches.
  for (const page of pages.values()) await page.goto(`${host.address}icon.svg`);
  await Promise.all(strays.splice(0).map((page) => page.close()));
  assert.deepEqual(faults.splice(0), []);
});

after(async () => {
  host?.stop();
  await browser?.close();
});

/** Loads the page afresh, in place of one that was opened with the same options. */
export async function open(hash = "", { address, by, ...options } = {}) {
  host ??= await (isSite ? hosts.site() : hosts.serve());
  browser ??= await launch();
  const [key, isStray] = [JSON.stringify(options), address || by];
  const page = (!isStray && pages.get(key)) || (await newPage(by ?? browser, options));
  latest = page;
  if (isStray) strays.push(page);
  else pages.set(key, page);
  await page.goto(`${address ?? host.address}?visit=${visits++}${hash}`);
  await page.getByRole("gridcell").first().waitFor();
  return page;
}

/** A browser profile with empty storage. `open` takes it as `by`. */
export async function profile(t, options) {
  const context = await (browser ??= await launch()).newContext(options);
  t.after(() => context.close());
  return context;
}

/** A script error, a blocked resource or a request to elsewhere fails the test. */
async function newPage(by, options) {
  const page = await by.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  page.setDefaultTimeout(Number(process.env.PATIENCE ?? 60_000));
  page.on("pageerror", (error) => {
    if (!String(error).includes(DROPPED)) faults.push(String(error));
  });
  page.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) faults.push(message.text());
  });
  page.on("request", (request) => {
    const [from, to] = [page.url(), request.url()].map((address) => new URL(address).origin);
    if (to !== from && !request.isNavigationRequest()) faults.push(request.url());
  });
  return page;
}

/**
 * Waits until an element holds some text. That must be a state which lasts, as a busy machine would miss a
 * passing one. LATE=500 looks so many milliseconds late, to show tests that wait for one.
 */
export async function sees(page, selector, text) {
  if (process.env.LATE) await page.waitForTimeout(Number(process.env.LATE));
  await page.locator(selector, { hasText: text }).first().waitFor();
}

/** The cell with this name, such as `b4` or `column 4, row 1`. */
export function cell(page, name) {
  return page.locator(`.cell[aria-label^="${name},"]`);
}

/** Turns to a tab, or to the set-up, which has a button. */
export function tab(page, name) {
  if (name === "Set up") return page.locator("#set-up").click();
  return page.getByRole("radio", { name, exact: true }).check();
}

export function press(page, name) {
  return page.getByRole("button", { name }).click();
}

/** The stones as they are drawn, row by row. */
export function stones(page) {
  const letter = (cells) => cells.map((stone) => stone.classList[1] ?? ".").join("");
  return page.locator(".cell .stone").evaluateAll(letter);
}

/** The signs on the board that match, such as `W2`. */
export function signs(within, selector = "") {
  return within
    .locator(`${selector}[data-sign]`)
    .evaluateAll((all) => all.map((it) => it.dataset.sign));
}

export async function openText(page, text) {
  await press(page, "Open…");
  await page.locator("#text").fill(text);
  await press(page, "Read this text");
}

/** A link to a game whose moves are run together. */
export function link(game, moves) {
  return `#game=${game}&moves=${moves.match(/[a-z]\d+/g)}`;
}

/** Drops a file with this text, or these bytes, on the page, and perhaps more files with it. */
export function drop(page, contents, name = "file", ...more) {
  const files = [[contents, name], ...more].map(([it, name]) => [
    Buffer.from(it).toString("base64"),
    name,
  ]);
  return page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [text, name] of files)
      dataTransfer.items.add(
        new File([Uint8Array.from(atob(text), (it) => it.charCodeAt(0))], name),
      );
    const event = new Event("drop", { bubbles: true });
    document.body.dispatchEvent(Object.assign(event, { dataTransfer }));
  }, files);
}

/** Plays moves on the board, each once the one before is there. */
export async function play(page, ...names) {
  for (const name of names) {
    await cell(page, name).click();
    await sees(page, "#moves [aria-current]", name);
  }
}

/** The first button of the tree that has this text. */
export function node(page, text) {
  return page.locator("#moves button", { hasText: text }).first();
}

/** Clicks a node of the tree, and waits until it is on the board. */
export async function visit(page, text) {
  await node(page, text).click();
  await sees(page, "#moves [aria-current]", text);
}

/** The study as the page saves it. */
export async function saved(page, button = "Save as SGF") {
  await press(page, "Save…");
  if (!isFirefox) return readFileSync(await download(page, button));
  // Playwright does not hear of Firefox's downloads, so the file is caught on its way there.
  await page.evaluate(() => {
    const { click } = HTMLAnchorElement.prototype;
    window.file = new Promise((resolve) => {
      HTMLAnchorElement.prototype.click = function () {
        HTMLAnchorElement.prototype.click = click;
        resolve(fetch(this.href).then((it) => it.arrayBuffer()));
      };
    });
  });
  await press(page, button);
  return Buffer.from(await page.evaluate(async () => [...new Uint8Array(await window.file)]));
}

/** Its tree alone, without the root's properties, results and line breaks. */
export async function tree(page) {
  const text = String(await saved(page));
  return text.replace(/^.*?FV\[1\]|FP(\[\w*\])+|\n(?=\(|$)/g, "").slice(0, -1);
}

/** The path of the file that a button gives. */
export async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return file.path();
}

/** Lets the next request to a route fail on its way. */
export function failOnce(page, route) {
  if (!isSite) return page.route(`**/api/${route}`, (it) => it.abort(), { times: 1 });
  return page.evaluate((route) => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (job) {
      if (job.address !== route) return postMessage.call(this, job);
      Worker.prototype.postMessage = postMessage;
      this.dispatchEvent(new Event("error"));
    };
  }, route);
}

export async function isInSight(page, selector) {
  const { y, height } = await page.locator(selector).boundingBox();
  return y >= 0 && y + height <= page.viewportSize().height;
}
