// Puts the terms of a file into a rule, as a table, so that its link and its saved page need no file.

import { button, element, showError } from "../dom.js";
import { Slot } from "../server.js";

/** The rule's name holds the terms, and goes with every request. */
const LARGEST_FILE = 250_000;
const NAMES = [..."vwu"];

/**
 * @param {HTMLInputElement} input The field of the key `table`.
 * @param {HTMLElement} error
 */
export function tableOpener(input, error) {
  const chooser = element("input", { type: "file", hidden: "" });
  const slot = new Slot();
  const refuse = (/** @type {string} */ message) => showError(error, message);
  chooser.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    if (!file) return;
    const isTooLarge = file.size > LARGEST_FILE;
    const bytes = isTooLarge ? [] : [...new Uint8Array(await file.arrayBuffer())];
    chooser.value = "";
    if (isTooLarge)
      return refuse(`the page takes a table of up to ${LARGEST_FILE / 1000} kB; the command line goes further`);
    /** @type {import("../server.js").Answer<string> | null} */
    const terms = await slot.run({ job: "table", file: bytes }, refuse);
    if (!terms) return;
    const name = NAMES.find((own) => !input.value.includes(`${own}=`)) ?? `v${input.value.split("=").length}`;
    input.value = [input.value.trim(), `${name}=${terms.value}`].filter(Boolean).join();
    input.dispatchEvent(new Event("input"));
  });
  return element(
    "span",
    {},
    button({}, () => chooser.click(), "Open…"),
    chooser,
  );
}
