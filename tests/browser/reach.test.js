// Phones, keyboards and the dark theme.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, button, field, press, turnTo, type } from "./hands.js";
import { goTo, session, textOf } from "./session.js";
import { addressOf, middle, samples, settled } from "./support.js";

const open = session();

/** Whether the middle of an element is on the screen, with nothing over it. */
const isSeen = (locator) =>
  locator.evaluate((node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });

/** The buttons that are too small for a finger. */
const smallButtons = (page) =>
  page
    .locator("button:visible, input[type=color]:visible")
    .evaluateAll((all) =>
      all
        .filter(({ offsetWidth, offsetHeight }) => Math.min(offsetWidth, offsetHeight) < 44)
        .map(({ outerText, ariaLabel }) => outerText || ariaLabel),
    );

test("on a phone, Steps shows its buttons, its reasons and a numbered board together", async () => {
  const page = await open("#mode=steps&turn=7", PHONE);
  assert.ok(await isSeen(button(page, "Next turn")));
  assert.ok(await isSeen(page.locator("#turn-skips li").last()));
  await type(page, "Turn shown", "400");
  assert.ok(2 ** Number(addressOf(page).zoom) > 25.9, "labels are written from 26 pixels a cell");
});

test("on a phone, buttons suit a finger, and each tab keeps its scroll position", async () => {
  const page = await open("", PHONE);
  assert.deepEqual(await smallButtons(page), []);
  for (const tab of ["Steps", "Walk", "Rule"]) {
    await turnTo(page, tab);
    assert.deepEqual(await smallButtons(page), []);
  }
  const panels = page.locator("#panels");
  await panels.evaluate((node) => node.scrollTo(0, 150));
  await settled(page);
  await turnTo(page, "Walk");
  assert.equal(await panels.evaluate(({ scrollTop }) => scrollTop), 0);
  await turnTo(page, "Rule");
  assert.equal(await panels.evaluate(({ scrollTop }) => scrollTop), 150);
  await press(page, "Pick: Piece of army 1");
  assert.deepEqual(await smallButtons(page), []);
});

test("with a phone's keyboard out, a field and its error stay in sight", async () => {
  const page = await open("#mode=walk", PHONE);
  await field(page, "Allow a move only if").focus();
  await page.setViewportSize({ width: 390, height: 380 });
  await type(page, "Allow a move only if", "x >");
  assert.ok(await isSeen(field(page, "Allow a move only if")));
  assert.ok(await isSeen(page.locator("#walk-allow-error")));
  await page.evaluate(() => document.activeElement.blur());
  await goTo(page, "2,083");
  assert.ok(await isSeen(button(page, "Cell (2, 83)")));
});

test("on a phone on its side, a card does not hide its cell", async () => {
  const page = await open("#mode=steps&zoom=5", { ...PHONE, viewport: { width: 760, height: 340 } });
  for (const [x, y] of [await middle(page), [700, 300]]) {
    await page.touchscreen.tap(x, y);
    assert.match(await textOf(page, "#inspector"), /^Label/);
    assert.equal(await page.evaluate((point) => document.elementFromPoint(...point).id, [x, y]), "board");
  }
});

test("the first press of Tab reaches the board, and shows its keys", async () => {
  const page = await open("#zoom=5");
  await page.keyboard.press("Tab");
  assert.ok(await page.locator("#keys").isVisible());
  await page.keyboard.press("Enter");
  assert.match(await textOf(page, "#inspector"), /^Label 0/);
});

test("Steps is dark in the dark theme", async () => {
  const page = await open("#mode=steps&turn=0", { colorScheme: "dark" });
  const [x, y] = await middle(page);
  assert.match((await samples(page, [x + 100, y + 115], 0, 1))[0], /^#[23].[23].[23].$/);
});
