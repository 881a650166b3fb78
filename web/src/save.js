// Files for the user to keep.

import { make } from "./dom.js";

/** The PNG is this many times as wide and high as the SVG. */
const SHARPNESS = 3;

/**
 * @param {Blob} file
 * @param {string} name
 */
export function download(file, name) {
  const href = URL.createObjectURL(file);
  make("a", { href, download: name }).click();
  // The download has to have begun before the address goes.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} svg
 * @returns {Promise<Blob>}
 */
export async function toPng(svg) {
  const src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  const image = make("img", { src });
  await image.decode().finally(() => URL.revokeObjectURL(src));
  const canvas = new OffscreenCanvas(image.width * SHARPNESS, image.height * SHARPNESS);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
