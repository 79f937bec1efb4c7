// Looks and palettes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { press, type } from "./hands.js";
import { assertShows, session, textOf } from "./session.js";
import { addressOf, middle, samples, settled } from "./support.js";

const open = session();

async function coloursInView(page) {
  await settled(page);
  return samples(page, await middle(page), 12, 20);
}

test("a palette colours armies and empty cells, and stays through edits, reload and the command", async () => {
  const page = await open("#zoom=1");
  await page.locator("#palette").selectOption("night");
  await settled(page);
  await type(page, "Piece of army 2", "zebra");
  await page.reload();
  await assertShows(page, "rule:knight,zebra", { scale: 2, colours: ["#0d1021", "#ffc94a", "#3fa9f5"] });
  assert.match(await textOf(page, "#about"), /^Gold knights and sky zebras/);
  await press(page, "Export");
  assert.match(await textOf(page, "#view-command code"), /--palette night/);
});

test("where the average hides the regions the usual look shows them, and a chosen look is kept in the link", async () => {
  const page = await open(`#rule=rule:${Array(6).fill("knight")}&zoom=-2`);
  const textured = await coloursInView(page);
  assert.ok(await page.locator("#look-key").isVisible());
  await page.locator("#look").selectOption("flat");
  assert.notDeepEqual(await coloursInView(page), textured);
  assert.ok(await page.locator("#look-key").isHidden());
  await page.locator("#look").selectOption("outline");
  const outlined = await coloursInView(page);
  assert.ok(outlined.filter((colour) => colour === "#ffffff").length > outlined.length * 0.7);
  assert.equal(addressOf(page).look, "outline");
});
