// A zoomable page that takes the place of another.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { assertShows, session, textOf } from "../session.js";
import { FOLDER, caracole, serve, settled, unzipped } from "../support.js";

const open = session();

test("a second page at the same address shows the second board, however long its host lets files be kept", async (context) => {
  let files;
  const address = `${await serve(context, (name) => files.get(name), { "Cache-Control": "max-age=86400" })}index.html`;
  const page = await open();
  for (const rule of ["rule:knight,zebra", "rule:knight,antelope"]) {
    const year = new Date().getUTCFullYear();
    caracole("explore", rule, "--radius", 300, "-o", "page.zip");
    files = unzipped(readFileSync(path.join(FOLDER, "page.zip")));
    assert.ok([...files.values()].every((file) => file.year >= year));
    await page.goto("about:blank");
    await page.goto(address);
    await settled(page);
    assert.ok((await textOf(page, "#legend")).includes(rule));
    await assertShows(page, rule);
  }
});
