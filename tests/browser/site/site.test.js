// The explorer as one file. The other tests run on it too; these are about what only it has.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { PHONE, follow } from "../hands.js";
import { assertShows, session, textOf } from "../session.js";
import { FOLDER, SITE, addressOf, ask, download, engineCells, json, listenToWorker, serve } from "../support.js";
import { settled, startFirefox } from "../support.js";

const open = session();

/** Seeded choices, by a linear congruential generator. */
function chooser(seed) {
  return (options) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return options[Math.floor((seed / 2 ** 32) * options.length)];
  };
}

function randomRule(choose) {
  const board = choose(["spiral", "spiral", "spiral", "diamond", "antidiagonal", "half-zigzag", "hilbert", "hex"]);
  const leapers = ["wazir", "ferz", "knight", "king", "zebra", "camel"];
  const others = ["alfil", "antelope", "gnu", "silver", "flamingo", "bishop", "nightrider", "queen"];
  const pieces = board === "hex" ? ["wazir", "knight", "king", "rook"] : [...leapers, ...leapers, ...others];
  const armies = Array.from({ length: choose([1, 2, 2, 3, 4]) }, () => choose(pieces));
  // Among others, a rider that bars itself runs further ahead than the page has memory for.
  const own = (piece) =>
    armies.length > 1 && ["rook", "bishop", "nightrider", "queen"].includes(piece) ? "0" : "0001";
  const bars = armies.map((piece, by) => armies.map((_, army) => choose(by === army ? own(piece) : "0111")).join(""));
  const variant = armies.length > 1 ? choose(["", "", `:turns=${armies.map((_, army) => army + 1)},1`]) : "";
  return `rule:${armies}:board=${board}:bars=${bars}${variant}`;
}

test("cells and counts are the native binary's, on random rules", async () => {
  const page = await open("", { prepare: listenToWorker });
  const choose = chooser(15);
  for (let trial = 0; trial < 24; trial++) {
    const rule = randomRule(choose);
    const { board } = (await ask(page, { job: "rule", name: rule, colours: [] })).value.rule;
    const row = board.downwards ? 0 : -1;
    const { bytes } = await ask(page, {
      job: "tiles",
      rule,
      colours: [],
      proved: false,
      level: 0,
      tiles: [`0,${row}`],
    });
    const cells = engineCells(rule, board.downwards ? [0, 0, 255, 255] : [0, 1, 255, 256]);
    assert.ok(
      cells.every((cell, at) => cell === bytes[bytes.length === 1 ? 0 : at]),
      rule,
    );
    const { value } = await ask(page, { job: "count", rule, radius: "300" });
    const counts = json("place", rule, "--radius", 300).armies.map(({ count }) => count);
    assert.deepEqual(value.armies, counts, rule);
  }
});

test("it opens from a web host, which it asks for nothing else, and offers no survey", async (context) => {
  const asked = [];
  const address = await serve(context, (name) => (asked.push(name), readFileSync(SITE)));
  const page = await open(`${address}caracole.html#v=1&rule=rule:knight,zebra`);
  await assertShows(page, "rule:knight,zebra");
  assert.deepEqual(asked, ["caracole.html"]);
  assert.equal(await page.getByRole("tab", { name: "Survey" }).count(), 0);
});

test("a saved page opens on its rule and view, and can be saved again", async () => {
  let page = await open("#rule=rule:knight,zebra&zoom=0");
  for (const [x, y] of [
    [30n, -10n],
    [-7n, 5n],
  ]) {
    await follow(page, `#v=1&mode=rule&rule=rule:knight,zebra&x=${x}&y=${y}&zoom=1`);
    const address = addressOf(page);
    await page.getByRole("button", { name: "Export", exact: true }).click();
    const file = await download(page, page.getByRole("button", { name: "Save this page" }));
    const copy = path.join(FOLDER, `page at ${x}.html`);
    writeFileSync(copy, readFileSync(file));
    page = await open(pathToFileURL(copy).href);
    for (const part of ["rule", "x", "y", "zoom"]) assert.equal(addressOf(page)[part], address[part]);
    await assertShows(page, "rule:knight,zebra", { x, y, scale: 2 });
  }
});

test("on a phone, work past the memory bound is refused in words, and the picture stays", async () => {
  const page = await open("#rule=rule:knight,zebra&zoom=0", PHONE);
  await page.getByRole("button", { name: "Export", exact: true }).click();
  await page.locator("#zoomable-radius").fill("10000");
  await page.getByRole("button", { name: "Save zip" }).click();
  assert.match(await textOf(page, "#zoomable-error"), /memory|would fit/);
  await page.keyboard.press("Escape");
  await assertShows(page, "rule:knight,zebra");
});

test("an engine that runs out of memory says so, and starts again", async () => {
  // Makes one request too large for a quarter of a phone's bound, which no plan of the engine's can foresee.
  const prepare = () => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      if (message.megabytes) message.megabytes /= 4;
      const isDoomed = message.order?.includes('"terms":"7"');
      postMessage.call(this, isDoomed ? { ...message, order: " ".repeat(101e6) } : message);
    };
  };
  const page = await open("#rule=rule:knight,zebra&zoom=0", { ...PHONE, prepare });
  await page.getByRole("button", { name: "Export", exact: true }).click();
  await page.getByLabel("Terms").fill("7");
  await page.getByRole("button", { name: "Save b-file" }).click();
  assert.match(await textOf(page, "#list-error"), /more than the 100 MB of memory/);
  await page.keyboard.press("Escape");
  await assertShows(page, "rule:knight,zebra");
  await follow(page, "#rule=rule:knight,zebra&x=900&y=-700&zoom=0");
  await assertShows(page, "rule:knight,zebra", { x: 900n, y: -700n });
});

test("Firefox shows the engine's cells, proves a pattern and plays a walk", async (context) => {
  const firefox = await startFirefox();
  context.after(() => firefox.close());
  const page = await firefox.newPage({ viewport: { width: 1000, height: 700 } });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  const visit = async (hash) => {
    await page.goto("about:blank");
    await page.goto(`${pathToFileURL(SITE)}${hash}`);
    await settled(page);
  };
  await visit("#v=1&rule=rule:knight,zebra&zoom=0");
  await assertShows(page, "rule:knight,zebra");
  const far = 10n ** 17n;
  await visit(`#v=1&rule=rule:ferz,ferz&proved=1&x=${far}&y=${far}&zoom=0`);
  await assertShows(page, "rule:ferz,ferz", { x: far, y: far, flags: ["--from-proof"] });
  await visit("#v=1&mode=walk");
  assert.match(await textOf(page, "#walk-panel"), /2,015 moves/);
  assert.deepEqual(errors, []);
});
