// Steps, patterns, proofs and walks.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, follow, press, terms, turnTo, type } from "./hands.js";
import { COLOURS, assertShows, goTo, session, textOf } from "./session.js";
import { addressOf, caracole, download, engineCells, json, middle, samples, settled } from "./support.js";

const open = session();
const KNIGHTS = "rule:knight,knight";

test("each step takes the engine's cell, and says why it passed over others", async () => {
  const page = await open("#mode=steps&turn=0");
  for (const label of terms("place", KNIGHTS, "--list", "turns", "--terms", 9)) {
    await page.getByRole("button", { name: "Next turn" }).click();
    assert.match(await textOf(page, "#turn-story"), new RegExp(`takes ${label}\\.$`));
  }
  await page.getByLabel("Turn shown").fill("7");
  assert.equal(await textOf(page, "#turn-story"), "Black passes over 3 cells and takes 9.");
  const reasons = await page.locator("#turn-skips li").allTextContents();
  assert.deepEqual(reasons, ["6Red on 1 attacks it.", "7Red on 4 attacks it.", "8Red on 3 attacks it."]);
  await page.getByRole("button", { name: "Play" }).click();
  await page.getByRole("heading", { name: /^Turn (9|\d\d+)$/ }).waitFor();
  await page.getByRole("button", { name: "Pause" }).click();
});

test("Steps explains every cell that a turn passed over, and a pinned card keeps up with the turns", async () => {
  const page = await open("#mode=steps&turn=0");
  await goTo(page, "0");
  assert.match(await textOf(page, "#inspector"), /Vacant/);
  await press(page, "Next turn");
  assert.match(await textOf(page, "#inspector"), /Black knight/);
  await follow(page, "#mode=steps&rule=rule:queen&turn=22");
  const passed = Number((await textOf(page, "#turn-story")).match(/passes over (\d+)/)[1]);
  assert.ok(passed > 200, `${passed} cells`);
  await page.locator("#more-skips").click();
  await settled(page);
  assert.equal(await page.locator("#turn-skips li").count(), passed);
});

test("the pattern is the classifier's, and the other turn order stands beside it", async () => {
  const page = await open("#mode=pattern&rule=rule:knight,ferz&radius=400");
  const report = json("classify", "knight", "ferz", "--radius", 400);
  assert.ok(report.description.endsWith((await textOf(page, "#description")).slice(1)));
  assert.match(await textOf(page, "#verdict"), new RegExp(report.verdict, "i"));
  assert.match(await textOf(page, "#kind"), new RegExp(`^${report.kind}: `, "i"));
  assert.equal(await page.locator("#sectors li").count(), report.sectors.length);
  assert.equal(await page.locator("#lead .series").count(), 2);
  await page.getByLabel("Another turn order").selectOption("Red, then black");
  assert.match(await textOf(page, "#agreement"), /% of the cells up to ring 400 agree/);
  await page.goto(`${page.url().split("&x=")[0]}&zoom=2`);
  const { width, height } = await page.locator("#other-board").boundingBox();
  const other = { canvas: "#other-board", centre: [width / 2, height / 2], scale: 4 };
  await assertShows(page, "rule:ferz,knight", { ...other, colours: [COLOURS[0], COLOURS[2], COLOURS[1]] });
  await page.locator("#other-board").click();
  assert.match(await textOf(page, "#inspector"), /^Label 0\s+\(0, 0\)\s+Red ferz/);
});

test("a search for a proof can be stopped from any tab, and stays stopped on reload", async () => {
  const page = await open("#rule=rule:knight,knight,knight&mode=pattern&radius=100");
  await button(page, "Prove it").click();
  await page.getByRole("tab", { name: "Steps" }).click();
  await page.waitForURL(/proved=1/);
  await press(page, "Stop");
  await page.reload();
  await settled(page);
  assert.equal(addressOf(page).proved, undefined);
  await turnTo(page, "Pattern");
  assert.ok(await button(page, "Prove it").isVisible());
});

test("a proof opens the board out to 1e18, exactly, and its certificate is valid", async () => {
  const page = await open("#mode=pattern&radius=200");
  await page.getByRole("button", { name: "Prove it" }).click();
  assert.match(await textOf(page, "#proof-words"), /^Proved\. .* period 2/);
  const certificate = await download(page, page.locator("#certificate"));
  assert.equal(json("verify", certificate).valid, true);
  await page.getByRole("button", { name: "Zoom out to" }).click();
  assert.match(await textOf(page, "#extent"), /× 10¹[⁷⁸] cells across/);
  const far = await samples(page, await middle(page), 1, 200);
  assert.deepEqual([far[0], far[8]], [COLOURS[2], COLOURS[1]]);

  const x = 10n ** 18n - 101n;
  const y = 300n - BigInt(engineCells(KNIGHTS, [x, -300, x, 300], "--from-proof").indexOf(0));
  const reopened = await open(`#v=1&rule=${KNIGHTS}&proved=1&x=${x}&y=${y}&zoom=2`);
  await assertShows(reopened, KNIGHTS, { x, y, scale: 4, flags: ["--from-proof"] });
  await goTo(reopened, `${x},${y}`);
  const [, label] = caracole("at", KNIGHTS, "--cell", `${x},${y}`, "--json").match(/"label": (\d+)/);
  assert.match(await textOf(reopened, "#inspector"), new RegExp(`Label ${label}\\s[^]*Empty`));
  assert.equal(addressOf(reopened).x, String(x));
});

test("a walk ends where the engine's does, with the trap marked, and the slider goes back", async () => {
  const page = await open("#mode=walk");
  const trapOf = (...words) => {
    const { last, moves } = json("walk", ...words);
    return new RegExp(`label ${last.label} at \\(${last.x},${last.y}\\).* ${moves.toLocaleString("en")} moves?`);
  };
  assert.match(await textOf(page, "#walk-outcome"), trapOf("knight"));
  await goTo(page, "2083");
  assert.match(await textOf(page, "#inspector"), /move 2,015\.\s+The piece is trapped here/);
  const [x, y] = await middle(page);
  assert.deepEqual(await samples(page, [x, y + 18], 0, 1), [COLOURS[2]]);
  await page.getByLabel("Move shown").fill("1000");
  assert.equal(await textOf(page, "#walk-move"), "Move 1,000 of 2,015");
  assert.notDeepEqual(await samples(page, [x, y + 18], 0, 1), [COLOURS[2]]);
  await page.getByLabel("Walking piece", { exact: true }).fill("camel");
  await page.getByLabel("Start", { exact: true }).fill("5");
  await page.getByLabel("Prefer the least").fill("x*x +");
  assert.notEqual(await textOf(page, "#walk-prefer-error"), "");
  await page.getByLabel("Prefer the least").fill("x*x + y*y");
  assert.match(await textOf(page, "#walk-outcome"), trapOf("camel", "--start", 5, "--prefer", "x*x + y*y"));
});

test("a walk's playback starts close enough to read, and dominoes show their numbers", async () => {
  const page = await open("#rule=rule:knight:walk:board=domino");
  assert.match(await textOf(page, "#walk-words"), /lowest domino/);
  await press(page, "Back to the start");
  assert.ok(Number(addressOf(page).zoom) > 5);
  await goTo(page, "11");
  assert.match(await textOf(page, "#inspector"), /Domino 1\.\s+Reached on move 1\./);
  await page.evaluate(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.written = [];
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
      if (this.font.startsWith("600")) window.written.push(text);
      fillText.call(this, text, ...place);
    };
    dispatchEvent(new Event("resize"));
  });
  await settled(page);
  assert.equal(await page.evaluate(() => window.written.filter((text) => text === "1").length), 2);
  await type(page, "Prefer the least", "x*x + y*y");
  assert.match(await textOf(page, "#walk-words"), /the least x ?\* ?x/);
});

test("a walk that never ends is proved so, and the gnu's, which ends much later, is not", async () => {
  const page = await open("#rule=rule:ferz:walk&limit=1000");
  assert.match(await textOf(page, "#walk-theorem"), /^Proved\. The piece is never trapped.* 1\/2/);
  await press(page, "Export");
  assert.equal(json("verify", await download(page, page.locator("#save-certificate"))).valid, true);
  await page.keyboard.press("Escape");
  await type(page, "Walking piece", "gnu");
  assert.match(await textOf(page, "#walk-outcome"), /^Still moving/);
  assert.ok(await page.locator("#walk-proof").isHidden());
});
