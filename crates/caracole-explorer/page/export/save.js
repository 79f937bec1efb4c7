// Hands files to the browser.

import { element } from "../dom.js";
import { shownRule, shownTheorem } from "../state.js";

/**
 * A file name from the pieces of the rule.
 * @param {string} ending
 */
export function fileName(ending) {
  return `${shownRule()
    .pieces.join("-")
    .replace(/[^\w-]+/g, "_")
    .slice(0, 80)}${ending}`;
}

/**
 * @param {string} ending
 * @param {BlobPart[]} parts
 */
export function save(ending, ...parts) {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  element("a", { href, download: fileName(ending) }).click();
  // A browser may first ask where to save it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function saveCertificate() {
  const theorem = shownTheorem();
  if (theorem) save("-proof.json", theorem.certificate);
}
