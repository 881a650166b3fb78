// What differs between browsers and Node.js.

/** @import { Message, Thread, Token } from "./messages.js" */

/**
 * Gives a module of Node.js, without an import that a bundler would follow. A browser has none.
 * @type {((name: string) => any) | undefined}
 */
export const node = /** @type {any} */ (globalThis).process?.getBuiltinModule;

/**
 * @param {URL} address
 * @returns {Promise<ArrayBuffer>}
 */
export async function read(address) {
  if (node) return node("fs").promises.readFile(address);
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} has the status ${response.status}`);
  return response.arrayBuffer();
}

/**
 * @param {(message: Message) => void} hear
 * @param {(error?: Error) => void} fail
 * @returns {Thread}
 */
export function startThread(hear, fail) {
  if (node) {
    // Written in one piece, this would be another file to a bundler.
    const here = import.meta.url;
    const worker = new (node("worker_threads").Worker)(new URL("worker.js", here), {
      execArgv: [],
    });
    worker.on("message", hear).on("error", fail);
    return {
      post: (job) => worker.postMessage(job),
      hold: (isHeld) => (isHeld ? worker.ref() : worker.unref()),
      end: () => worker.terminate(),
    };
  }
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = () => fail();
  return { post: (job) => worker.postMessage(job), hold() {}, end: () => worker.terminate() };
}

/**
 * A worker receives no message while it searches, and ending it would lose its tables. So it polls a
 * token. A page shares no memory without special headers, but it can revoke the address of a blob.
 * @returns {[token: Token, revoke: () => void]}
 */
export function newToken() {
  if (typeof SharedArrayBuffer === "function") {
    const flag = new Int32Array(new SharedArrayBuffer(4));
    return [flag, () => Atomics.store(flag, 0, 1)];
  }
  const address = URL.createObjectURL(new Blob(["wanted"]));
  return [address, () => URL.revokeObjectURL(address)];
}
