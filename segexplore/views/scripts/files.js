// Files to and from the browser.

import { element } from "./dom.js";

// Servers drop the connection on a message of over 10 MB.
const PIECE = 2 ** 20;

export function saveBytes(name, bytes) {
  const url = URL.createObjectURL(new Blob([bytes]));
  Object.assign(element("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

// Each piece waits for the one before it. `send` resolves when Python has dealt with an event.
export async function upload(files, limit, send, showProgress) {
  const total = files.reduce((sum, file) => sum + file.size, 0);
  if (total > limit)
    throw new Error(`That is more than ${Math.floor(limit / 2 ** 20)} MB, the upload limit. Split it.`);
  let sent = 0;
  for (const file of files) {
    for (let start = 0; start === 0 || start < file.size; start += PIECE) {
      const piece = await file.slice(start, start + PIECE).arrayBuffer();
      const isFirst = file === files[0] && start === 0;
      const isLast = file === files.at(-1) && start + PIECE >= file.size;
      showProgress(sent / Math.max(1, total), "Uploading");
      await send({ type: "Upload", name: file.name, is_first: isFirst, is_last: isLast }, [piece]);
      sent += piece.byteLength;
    }
  }
}
