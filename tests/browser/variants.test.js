// Turn orders, cycles, facing, blocked riders, and boards of one's own.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { field, follow, press, ruleOf, terms, turnTo, type } from "./hands.js";
import { assertShows, goTo, session, textOf } from "./session.js";
import { FOLDER, json } from "./support.js";

const open = session();
const named = (...words) => json("place", ...words, "--radius", 1).rule;

test("each variant is typed in its field, follows its army, and is played as the engine plays it", async () => {
  const page = await open("#zoom=2");
  await page.locator("#rule-panel summary").click();
  await type(page, "Piece of army 1", "cycle:knight/camel");
  await type(page, "Turns", "1,2,3");
  assert.match(await textOf(page, "#placement-turns-error"), /no army/);
  await type(page, "Turns", "2,1,2");
  await type(page, "Facing", "east,west:cw");
  const rule = named("cycle:knight/camel", "knight", "--turns", "2,1,2", "--facing", "east,west:cw");
  assert.equal(await ruleOf(page), rule);
  await assertShows(page, rule, { scale: 4 });
  await press(page, "Add an army");
  assert.equal(await field(page, "Turns").inputValue(), "2,1,2,3");
  assert.equal(await field(page, "Facing").inputValue(), "east,west:cw,east");
  await page.goBack();
  await turnTo(page, "Steps");
  const labels = terms("place", rule, "--list", "turns", "--terms", 5);
  await type(page, "Turn shown", "5");
  assert.match(await textOf(page, "#turn-story"), new RegExp(`^Black .*takes ${labels[4]} with its camel`));
  await turnTo(page, "Rule");
  await goTo(page, labels[4]);
  assert.match(await textOf(page, "#inspector"), /Black camel/);
});

test("a card names only the riders that are not blocked", async () => {
  const rule = named("rook", "knight", "--blocked");
  const page = await open(`#rule=${rule}&zoom=2`);
  assert.ok(await field(page, "Blocked riders").isChecked());
  await assertShows(page, rule, { scale: 4 });
  const empty = terms("place", rule, "--list", "empty", "--terms", 12).at(-1);
  await goTo(page, empty);
  assert.match(
    await textOf(page, "#inspector"),
    /Empty\.\s+Black on \d+(( and \d+)?|, \d+ and \w+) bars red\.\s+Red on/,
  );
  // The rook on 0 would attack (2, 0), if red did not stand between.
  await follow(page, `#rule=${named("rook", "wazir", "--blocked", "--bars", "00,00")}&mode=steps&turn=2`);
  await goTo(page, "2,0");
  assert.doesNotMatch(await textOf(page, "#inspector"), /Black on 0/);
  await goTo(page, "-2,0");
  assert.match(await textOf(page, "#inspector"), /Black on 0 attacks it/);
});

test("a board of one's own is typed as expressions, and a walk gets more walkers", async () => {
  const page = await open("#zoom=2");
  await page.locator("#placement-board").selectOption("custom");
  await type(page, "Order", "ring, x, y");
  assert.match(await ruleOf(page), /board\.order=ring,x,y$/);
  await assertShows(page, await ruleOf(page), { scale: 4 });
  await turnTo(page, "Walk");
  await page.locator("#walk-panel summary", { hasText: "More options" }).click();
  await press(page, "Add a walker");
  await type(page, "Walker 2", "camel");
  await type(page, "Visits", "2");
  assert.equal(await ruleOf(page), json("walk", "knight", "camel", "--visits", 2, "--max-moves", 1).rule);
});

test("a table is opened from a b-file, and its terms go into the link", async () => {
  const page = await open("#mode=walk&limit=20");
  const lines = Array.from({ length: 900 }, (_, label) => `${label} ${(label * 7) % 11}\r\n`);
  const file = path.join(FOLDER, "values.txt");
  writeFileSync(file, lines.join(""));
  await page.locator("#walk-panel input[type=file]").setInputFiles(file);
  await page.waitForFunction(() => document.querySelector("#walk-table").value.startsWith("v=0[0_7_3"));
  await type(page, "Prefer the least", "v(label)");
  const { last } = json("walk", "knight", "--table", `v=${file}`, "--prefer", "v(label)", "--max-moves", 20);
  await page.reload();
  assert.match(await textOf(page, "#walk-outcome"), new RegExp(`label ${last.label} `));
});
