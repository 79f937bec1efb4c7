// The first visit.

import assert from "node:assert/strict";
import { test } from "node:test";
import { press, ruleOf, terms, turnTo } from "./hands.js";
import { assertShows, session, textOf } from "./session.js";
import { settled } from "./support.js";

const open = session();

/** How many colours a canvas has. */
const coloursOf = (canvas) =>
  canvas.evaluate(
    (node) =>
      new Set(new Uint32Array(node.getContext("2d").getImageData(0, 0, node.width, node.height).data.buffer)).size,
  );

test("one sentence says what is shown, and the strip opens other rules and the walks of the OEIS", async () => {
  const page = await open();
  assert.match(await textOf(page, "#about"), /^Black and red knights take turns on a chessboard numbered in a spiral/);
  assert.ok((await coloursOf(page.locator("#strip .card[value] canvas").first())) > 2);
  await press(page, "knight zebra");
  await assertShows(page, "rule:knight,zebra");
  assert.match(await textOf(page, "#about"), /^Black knights and red zebras /);
  for (const id of ["A316667", "A341195", "A357046"]) {
    await turnTo(page, "Rule");
    const card = page.locator("#strip .card", { hasText: id });
    await card.scrollIntoViewIfNeeded();
    await settled(page);
    assert.ok((await coloursOf(card.locator("canvas"))) > 20);
    await card.click();
    assert.deepEqual(terms("walk", await ruleOf(page), "--list", "labels"), terms("oeis", id));
  }
});

test("a surprise has structure, and each variation is another rule", async () => {
  const page = await open();
  await page.evaluate(() => {
    let seed = 7;
    Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  });
  await press(page, "Surprise me");
  const found = await ruleOf(page);
  assert.notEqual(found, "rule:knight,knight");
  assert.ok((await coloursOf(page.locator("#surprise-card canvas"))) > 50);
  await press(page, "Vary it");
  const rules = await page.locator("#variations .card").evaluateAll((all) => all.map(({ value }) => value));
  assert.equal(new Set([found, ...rules]).size, 7);
  await page.locator("#variations .card").first().click();
  assert.equal(await ruleOf(page), rules[0]);
});
