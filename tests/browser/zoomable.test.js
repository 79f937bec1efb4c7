// A zoomable page that takes the place of another.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { test } from "node:test";
import { assertShows, session, textOf } from "./session.js";
import { FOLDER, caracole, settled } from "./support.js";

const open = session();
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** The files of a new page, and the year of each. Its zip compresses none of them. */
function exported(rule) {
  caracole("explore", rule, "--radius", 300, "-o", "page.zip");
  const zip = readFileSync(path.join(FOLDER, "page.zip"));
  const files = new Map();
  for (let at = 0; zip.readUInt32LE(at) === 0x04034b50;) {
    const year = 1980 + (zip.readUInt16LE(at + 12) >> 9);
    const nameEnd = at + 30 + zip.readUInt16LE(at + 26);
    const name = zip.toString("utf8", at + 30, nameEnd);
    const start = nameEnd + zip.readUInt16LE(at + 28);
    at = start + zip.readUInt32LE(at + 18);
    files.set(name, { year, bytes: zip.subarray(start, at) });
  }
  return files;
}

test("a second page at the same address shows the second board, however long its host lets files be kept", async (context) => {
  let files;
  const server = createServer(({ url }, response) => {
    const name = new URL(url, "http://localhost").pathname.slice(1);
    const headers = { "Content-Type": TYPES[path.extname(name)] ?? "image/png", "Cache-Control": "max-age=86400" };
    response.writeHead(files.has(name) ? 200 : 404, headers).end(files.get(name)?.bytes);
  });
  context.after(() => server.close().closeAllConnections());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = `http://127.0.0.1:${server.address().port}/index.html`;
  const page = await open();
  for (const rule of ["rule:knight,zebra", "rule:knight,antelope"]) {
    const year = new Date().getFullYear();
    files = exported(rule);
    assert.ok([...files.values()].every((file) => file.year >= year));
    await page.goto("about:blank");
    await page.goto(address);
    await settled(page);
    assert.ok((await textOf(page, "#legend")).includes(rule));
    await assertShows(page, rule);
  }
});
