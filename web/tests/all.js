// Runs every test in one process, so that they share one host and one browser.

import { readdirSync } from "node:fs";

const names = readdirSync(import.meta.dirname).filter((name) => name.endsWith(".test.js"));
for (const name of names) await import(`./${name}`);
