// Joins the explorer's page and its engine into one file: node scripts/bundle.js ENGINE.wasm PAGE.html

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

/** Small enough to mail, and to open at once on a phone. */
const MOST_BYTES = 3_000_000;

const [enginePath, pagePath] = process.argv.slice(2);

/** @param {string} name */
function source(name) {
  return fileURLToPath(new URL(`../crates/caracole-explorer/page/${name}`, import.meta.url));
}

/**
 * A file with all that it imports. esbuild escapes whatever would end the element around it.
 * @param {string} name
 * @param {"esm" | "iife"} [format] A worker made from a file cannot be a module.
 */
function bundled(name, format = "esm") {
  const options = { entryPoints: [source(name)], bundle: true, minify: true, write: false };
  return buildSync({ ...options, format }).outputFiles[0].text;
}

/** @param {string} text */
function allowed(text) {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

const script = bundled("main.js");
const styles = bundled("all.css");
const wasm = readFileSync(enginePath);
const strangers = WebAssembly.Module.imports(new WebAssembly.Module(wasm)).filter(({ module }) => module !== "env");
assert.deepEqual(strangers, [], "a dependency of the engine wants JavaScript that the worker does not supply");
const engine = gzipSync(wasm, { level: 9 }).toString("base64");
// The browser itself then refuses any use of the network.
const policy = [
  "default-src 'none'",
  `script-src ${allowed(script)} 'wasm-unsafe-eval'`,
  `style-src ${allowed(styles)}`,
  "img-src data: blob:",
  "worker-src blob:",
  "base-uri 'none'",
  "form-action 'none'",
];

const replacements = {
  "<title>": `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}" /><title>`,
  '"icon.svg"': `"data:image/svg+xml;base64,${readFileSync(source("icon.svg"), "base64")}"`,
  '<link rel="stylesheet" href="all.css" />': `<style>${styles}</style>`,
  '<script type="module" src="main.js"></script>': "",
  "<!-- modules -->": "",
  "</body>": `<script id="engine" type="text/plain">${engine}</script>
<script id="worker" type="text/plain">${bundled("site/worker.js", "iife")}</script>
<script type="module">${script}</script></body>`,
};

const skeleton = readFileSync(source("index.html"), "utf8");
for (const part of Object.keys(replacements)) assert.ok(skeleton.includes(part), `index.html lacks ${part}`);
const page = skeleton.replace(new RegExp(Object.keys(replacements).join("|"), "g"), (part) => replacements[part]);
const bytes = Buffer.byteLength(page);
assert.ok(bytes <= MOST_BYTES, `the page takes ${bytes} bytes, and may take ${MOST_BYTES}`);
writeFileSync(pagePath, page);
console.log(`Wrote ${pagePath}, of ${(bytes / 1e6).toFixed(2)} MB.`);
