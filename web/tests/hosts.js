// The two ways to host the page, each on loopback.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const FORCEWIN = process.env.FORCEWIN ?? `${ROOT}/target/debug/forcewin`;
export const SITE = process.env.SITE ?? `${ROOT}/target/site`;

const FOLDER = "/games/forcewin/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export async function serve(options = ["--memory", "256M"]) {
  const server = spawn(FORCEWIN, ["serve", "--port", "0", ...options], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [line] = await once(createInterface(server.stdout), "line");
  return { address: line.match(/http:\/\/127\.0\.0\.1:\d+\//)[0], stop: () => server.kill() };
}

/** The site under a sub-path, with no header but the usual types. `sent` has each file that
 * it has sent, and `faults` may give a file's name another way to answer. */
export async function site() {
  const [sent, faults] = [new Map(), new Map()];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const name = pathname.startsWith(FOLDER) && (pathname.slice(FOLDER.length) || "index.html");
    if (faults.has(name)) return faults.get(name)(response);
    const body = name && (await readFile(`${SITE}/${name}`).catch(() => {}));
    if (!body) return response.writeHead(404).end();
    sent.set(name, body);
    response.writeHead(200, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${server.address().port}${FOLDER}`, stop, sent, faults };
}
