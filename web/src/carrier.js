// Carries requests to `forcewin serve`. The static site has a carrier of its own in place of this one.

import { Refusal } from "./refusal.js";

/** @import { Post } from "./types.js" */

/** @type {Post} */
export async function post(address, body, signal) {
  const response = await fetch(`api/${address}`, { method: "POST", body, signal }).catch(() => {});
  if (response?.body) return response.body;
  signal.throwIfAborted();
  throw new Refusal({
    error: "the server does not answer",
    help: "is forcewin serve still running?",
  });
}
