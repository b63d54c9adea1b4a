// Turns a user's file into a data URI that the server can read.

import { element } from "./dom.js";

const SERVER_TYPES = ["image/png", "image/jpeg", "image/webp", "image/gif"];

/**
 * Throws if the browser cannot decode the file. One that the server reads is sent as it is, and any
 * other, such as a BMP or an AVIF, as a PNG.
 * @param {File} file
 * @returns {Promise<import("./messages.js").Picture>}
 */
export async function readPicture(file) {
  const bitmap = await createImageBitmap(file);
  try {
    const url = SERVER_TYPES.includes(file.type) ? await dataUri(file) : pngUri(bitmap);
    return { name: file.name, url };
  } finally {
    bitmap.close();
  }
}

/** @param {File} file @returns {Promise<string>} */
function dataUri(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** @param {ImageBitmap} bitmap */
function pngUri(bitmap) {
  const canvas = element("canvas", { width: bitmap.width, height: bitmap.height });
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
  return canvas.toDataURL("image/png");
}
