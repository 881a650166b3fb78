// A first look at what the user has given, before the solver reads it.

import { Refusal } from "./refusal.js";

const MOST_BYTES = 200 << 20;

/** A link or a proof shows within so many bytes. */
const HEAD_BYTES = 8192;

const TOO_LARGE = {
  error: "this is too large: it may have at most 200 MB",
  help: "give a smaller file, or use the command forcewin",
};

/**
 * @param {Blob} given
 * @returns {Promise<{ input: Blob, name: string, link?: string, isProof: boolean }>} unpacked, unless it is a proof
 */
export async function examine(given) {
  if (given.size > MOST_BYTES) throw new Refusal(TOO_LARGE);
  const name = given instanceof File ? given.name : "";
  const head = await given
    .slice(0, HEAD_BYTES)
    .arrayBuffer()
    .catch(() => {
      const help = "if it is a folder, give the files in it";
      throw new Refusal({ error: `${name} cannot be read as a file`, help });
    });
  const [first, second] = new Uint8Array(head);
  // A .pos file may start with any one byte.
  const isPacked = first === 0x1f && second === 0x8b && !/\.pos$/i.test(name);
  const start = await (isPacked ? await unpack(given, HEAD_BYTES) : new Blob([head])).text();
  if (/^\W*forcewin-proof/m.test(start)) return { input: given, name, isProof: true };

  const input = isPacked ? await unpack(given, MOST_BYTES) : given;
  if (input.size > MOST_BYTES) throw new Refusal(TOO_LARGE);
  const link = /^\s*\S*?(#game=[^\s`>"]+)[\s`>"]*$/.exec(start)?.[1];
  return { input, name: isPacked ? name.replace(/\.gz$/i, "") : name, link, isProof: false };
}

/**
 * @param {Blob} packed
 * @param {number} enough it stops once it has more bytes than this
 * @returns {Promise<Blob>}
 */
async function unpack(packed, enough) {
  const reader = packed.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const parts = [];
  for (let size = 0; size <= enough;) {
    const { value } = await reader.read().catch(() => {
      throw new Refusal({ error: "the gzip data is damaged or cut off" });
    });
    if (!value) break;
    size += value.length;
    parts.push(value);
  }
  return new Blob(parts);
}
