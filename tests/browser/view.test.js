// Opening, moving about, inspecting, and the address.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { press, type } from "./hands.js";
import { COLOURS, assertShows, goTo, session, textOf } from "./session.js";
import { addressOf, engineCells, json, middle, samples, settled } from "./support.js";

const open = session();
const KNIGHTS = "rule:knight,knight";

test("it opens on the red and black knights, and drag, wheel and keys move the view", async () => {
  const page = await open("", { reducedMotion: "no-preference" });
  await assertShows(page, KNIGHTS);
  const [x, y] = await middle(page);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 30, y + 20, { steps: 3 });
  await page.waitForTimeout(100);
  await page.mouse.up();
  await page.mouse.move(0, 0);
  await assertShows(page, KNIGHTS, { x: -30n, y: 20n });
  await page.keyboard.press("+");
  await assertShows(page, KNIGHTS, { x: -30n, y: 20n, scale: 2 });
  await page.keyboard.press("ArrowRight");
  await settled(page);
  assert.equal(addressOf(page).x, "50");
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, 100);
  await settled(page);
  assert.equal(addressOf(page).zoom, "0", "a notch of the wheel ends on the next crisp scale");
});

test("on a phone it is crisp, a pinch zooms, and a tap tells about a cell", async () => {
  const phone = { viewport: { width: 390, height: 760 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
  const page = await open("#zoom=-1", phone);
  await assertShows(page, KNIGHTS, { scale: 0.5 });
  const [[x, y], input] = [await middle(page), await page.context().newCDPSession(page)];
  const fingers = (spread) => [-1, 1].map((id) => ({ x: x + id * spread, y, id: id + 1 }));
  await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(20) });
  await input.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(160) });
  await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await settled(page);
  assert.equal(addressOf(page).zoom, "2");
  await page.touchscreen.tap(x, y);
  assert.match(await textOf(page, "#inspector"), /^Label \d+/);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});

test("zoomed out to 1e10 cells it averages them, and a close view from a checkpoint is exact", async () => {
  const page = await open("#look=flat&zoom=-7");
  const far = await samples(page, await middle(page), 1, 300);
  assert.deepEqual([far[0], far[2], far[6], far[8]], [COLOURS[2], COLOURS[2], COLOURS[1], COLOURS[1]]);
  const empties = engineCells(KNIGHTS, [40_000, -300, 40_000, 300]);
  const y = 300n - BigInt(empties.indexOf(0));
  await page.goto(`${page.url().split("#")[0]}#look=flat&x=40000&y=${y}&zoom=0`);
  await assertShows(page, KNIGHTS, { x: 40_000n, y });
});

test("other boards and riders are drawn as the engine has them", async () => {
  const page = await open();
  for (const rule of ["rule:queen,knight", "rule:knight,zebra:board=hilbert", "rule:camel,ferz:board=zigzag"]) {
    await page.goto(`${page.url().split("#")[0]}#rule=${rule}&x=21&y=23&zoom=1`);
    await assertShows(page, rule, { x: 21n, y: 23n, scale: 2 });
  }
});

test("pointing at a cell tells its army, or which pieces keep it empty", async () => {
  const page = await open("#zoom=5");
  const [x, y] = await middle(page);
  await page.mouse.move(x + 32, y);
  assert.match(await textOf(page, "#inspector"), /^Label 1\s+\(1, 0\)\s+Red knight$/);
  await goTo(page, "168");
  assert.equal(json("at", KNIGHTS, "--label", 168).army, 0);
  const [, guard] = (await textOf(page, "#inspector")).match(/\(6, -6\)\s+Empty\.\s+Black on (\d+) bars red/);
  const piece = json("at", KNIGHTS, "--label", guard);
  assert.deepEqual([piece.army, Math.abs((piece.x - 6) * (piece.y + 6))], [1, 2]);
  await goTo(page, "seven");
  assert.match(await textOf(page, "#go-error"), /seven/);
  await page.goto(`${page.url().split("#")[0]}#rule=rule:queen`);
  await goTo(page, "7,7");
  assert.match(await textOf(page, "#inspector"), /Empty\.\s+Black on 0\b/);
});

test("a label can be typed back as it is printed, and text that could also be a cell is asked about", async () => {
  const page = await open("#zoom=5");
  await goTo(page, "2,083");
  await press(page, "Label 2083");
  const printed = await textOf(page, "#inspector h2");
  assert.equal(printed, "Label 2083");
  for (const [typed, shown] of [
    ["-3 5", /\(-3, 5\)/],
    [printed, /^Label 2083/],
    ["(2, 083)", /\(2, 83\)/],
    ["1,234,567", /^Label 1234567/],
    ["−1;−2", /\(-1, -2\)/],
  ]) {
    await goTo(page, typed);
    assert.match(await textOf(page, "#inspector"), shown);
  }
});

test("the sample link opens, and reload and Back keep the rule and the view", async () => {
  const link = readFileSync(new URL("samples/link-1.txt", import.meta.url), "utf8").trim();
  const page = await open(link);
  const look = { x: -35n, y: 12n, scale: 4, colours: ["#ffffff", "#008080", "#f0a000"] };
  const rule = "rule:knight,wazir+zebra:bars=01,11";
  assert.equal(await page.getByLabel("Examined up to ring").inputValue(), "300");
  await page.getByLabel("Draw them over the board").uncheck();
  await assertShows(page, rule, look);
  await page.getByRole("tab", { name: "Walk" }).click();
  await settled(page);
  await page.reload();
  assert.match(await textOf(page, "#walk-outcome"), /^Trapped/);
  await page.goBack();
  await settled(page);
  await page.getByLabel("Draw them over the board").uncheck();
  await assertShows(page, rule, look);
});

test("a link that is damaged or newer is refused in words, which stay text", async () => {
  const page = await open("#v=2&rule=rule:ferz");
  assert.match(await textOf(page, "#notice"), /version 2/);
  assert.match(page.url(), /#v=2&rule=rule:ferz$/, "it stays in the address bar, to be mended");
  await assertShows(page, KNIGHTS);
  for (const [hash, words] of [
    ["rule=<img src=x>", /<img/],
    ["x=1e5", /"x" cannot be read/],
    ["x=2000000000000000000", /out of range/],
    ["zom=3", /unknown part, "zom"/],
  ]) {
    await page.goto(`${page.url().split("#")[0]}#${hash}`);
    assert.match(await textOf(page, "#notice"), words);
  }
  await assertShows(page, KNIGHTS);
  await press(page, "Export");
  assert.match(await textOf(page, "#link code"), /#v=1&rule=rule:knight,knight&x=0/);
  await page.keyboard.press("Escape");
  await type(page, "Piece of army 2", "zebra");
  assert.equal(addressOf(page).rule, "rule:knight,zebra");
});
