// The Survey tab, which only the command's explorer has.

import assert from "node:assert/strict";
import { test } from "node:test";
import { follow, type } from "../hands.js";
import { assertShows, session, textOf } from "../session.js";
import { addressOf, caracole, settled } from "../support.js";

const open = session(() => {
  caracole("survey", "--reach", 1, "--radius", 60, "-o", "atlas.db");
  caracole("survey", "deepen", "atlas.db", "--radius", 100, "--prove");
  return ["--survey", "atlas.db"];
});

test("a survey is filtered and sorted, keeps both on reload, and its cards open their rules afresh", async () => {
  const page = await open("#mode=survey");
  assert.equal(await textOf(page, "#survey-count"), "9 rules in atlas.db");
  await type(page, "With the piece", "ferz");
  await page.locator("#survey-order").selectOption("period");
  await settled(page);
  await page.reload();
  assert.equal(await textOf(page, "#survey-count"), "5 rules in atlas.db");
  assert.match(await textOf(page, "#gallery .card:first-child"), /proved\s+period \d+/);
  assert.ok(await page.locator("#gallery img").evaluateAll((all) => all.every(({ naturalWidth }) => naturalWidth > 0)));
  await page.locator("#survey-filter").selectOption("chaotic");
  assert.equal(await textOf(page, "#survey-count"), "0 rules in atlas.db");
  await follow(page, "#mode=survey&x=90&zoom=4");
  await page.locator("#gallery").getByRole("button", { name: "wazir, ferz" }).click();
  await assertShows(page, "rule:wazir,ferz");
  assert.equal(addressOf(page).proved, "1");
});
