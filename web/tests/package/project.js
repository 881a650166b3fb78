// A new project with the package, and the command to compare it with.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { pathToFileURL } from "node:url";

import { FORCEWIN, ROOT } from "../hosts.js";

export const FOLDER = mkdtempSync(`${tmpdir()}/forcewin-`);
process.on("exit", () => rmSync(FOLDER, { recursive: true }));

export const run = (program, ...args) =>
  execFileSync(program, args, { cwd: FOLDER, encoding: "utf8" });
export const tool = (name, ...args) => run(`${ROOT}/web/node_modules/.bin/${name}`, ...args);
export const write = (name, text) => writeFileSync(`${FOLDER}/${name}`, text);

write("package.json", `{ "type": "module" }`);
const packed = run("npm", "pack", "--silent", `${ROOT}/web/package`).trim();
run("npm", "install", "--offline", "--no-audit", "--no-fund", "--silent", `./${packed}`);
write("entry.js", `export * from "forcewin";`);

export const forcewin = await import(pathToFileURL(`${FOLDER}/entry.js`));

/** A result as JSON, without its time. */
export const timeless = (result) =>
  JSON.parse(JSON.stringify(result, (key, value) => (key === "seconds" ? undefined : value)));

/** The lines of the command's JSON. */
export function command(...args) {
  const lines = run(FORCEWIN, ...args, "--json", "--threads=1", "--memory=512M");
  return timeless(lines.trim().split("\n").map(JSON.parse));
}

export const GOMOKU_WIN = "i12f11h10d7j7d8h12d9d10g12h13h11j11k10f8";
