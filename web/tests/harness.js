// A server and a browser for the tests of one file.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after, afterEach, before } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const FORCEWIN = process.env.FORCEWIN ?? `${ROOT}/target/debug/forcewin`;
export const GOMOKU_WIN = "i12f11h10d7j7d8h12d9d10g12h13h11j11k10f8";

let server, address, browser;
const faults = [];

before(async () => {
  server = spawn(FORCEWIN, ["serve", "--port", "0", "--memory", "256M"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [line] = await once(createInterface(server.stdout), "line");
  address = line.match(/http:\/\/127\.0\.0\.1:\d+\//)[0];
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM || undefined });
});

afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(faults.splice(0), []);
});

after(async () => {
  server?.kill();
  await browser?.close();
});

/** Opens the page. A script error, a blocked resource or a request to elsewhere fails the test. */
export async function open(hash = "", options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) faults.push(message.text());
  });
  page.on("request", (request) => {
    if (
      !request
        .url()
        .replace(/^blob:/, "")
        .startsWith(address)
    )
      faults.push(request.url());
  });
  await page.goto(address + hash);
  await page.getByRole("gridcell").first().waitFor();
  return page;
}

/** Waits until an element holds some text. */
export function sees(page, selector, text) {
  return page.locator(selector, { hasText: text }).first().waitFor();
}

/** The cell with this name, such as `b4` or `column 4, row 1`. */
export function cell(page, name) {
  return page.locator(`.cell[aria-label^="${name},"]`);
}

export function tab(page, name) {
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

export async function openText(page, text) {
  await tab(page, "Set up");
  await page.locator("#text").fill(text);
  await press(page, "Open");
}
