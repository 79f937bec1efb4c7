// The page as one file, which carries its engine with it. scripts/site puts the parts there.

/** The most memory for the engine. A phone's browser closes a page that takes much more. */
const PHONE_MEGABYTES = 400;
const COMPUTER_MEGABYTES = 1600;

const carried = (/** @type {string} */ id) => document.getElementById(id)?.textContent ?? "";

/** Whether this is that file, and not a page from `caracole explore`. */
export const isSite = document.getElementById("engine") !== null;

/** The document as it came, before any part of the page has changed it. */
const pristine = /** @type {HTMLElement} */ (isSite && document.documentElement.cloneNode(true));

const opening = document.documentElement.dataset.opening;
if (opening && !location.hash) history.replaceState(null, "", opening);

/** @type {((response: import("./worker.js").Outcome) => void)[]} */
const waiting = [];

function startWorker() {
  const script = URL.createObjectURL(new Blob([carried("worker")], { type: "text/javascript" }));
  const started = new Worker(script);
  const megabytes = matchMedia("(pointer: coarse)").matches ? PHONE_MEGABYTES : COMPUTER_MEGABYTES;
  started.postMessage({ packed: carried("engine"), megabytes });
  started.onmessage = ({ data }) => waiting.shift()?.(data);
  return started;
}

const worker = isSite ? startWorker() : null;

/**
 * @param {import("./worker.js").Question} request
 * @returns {Promise<import("./worker.js").Outcome>}
 */
export function askWorker(request) {
  worker?.postMessage(request);
  return new Promise((resolve) => waiting.push(resolve));
}

/**
 * A copy of this file that opens on an address.
 * @param {string} hash
 */
export function pageFile(hash) {
  pristine.dataset.opening = hash;
  // eslint-disable-next-line no-restricted-properties -- This only reads, and the browser escapes the address.
  return `<!doctype html>\n${pristine.outerHTML}\n`;
}
