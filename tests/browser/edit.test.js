// Changing the rule.

import assert from "node:assert/strict";
import { test } from "node:test";
import { COLOURS, assertShows, session, textOf } from "./session.js";
import { addressOf, caracole, json, settled } from "./support.js";

const open = session(() => {
  caracole("survey", "--reach", 1, "--radius", 60, "-o", "atlas.db");
  return ["--survey", "atlas.db"];
});

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function ruleOf(page) {
  await settled(page);
  return addressOf(page).rule;
}

test("armies are typed, added, reordered, recoloured and removed", async () => {
  const page = await open();
  await page.getByLabel("Piece of army 2", { exact: true }).fill("2,3");
  await assertShows(page, "rule:knight,zebra");
  await press(page, "Add an army");
  await page.keyboard.type("wazir");
  await settled(page);
  await press(page, "black bars blue");
  await assertShows(page, "rule:knight,zebra,wazir:bars=010,101,110");
  await press(page, "Move army 3 earlier");
  assert.equal(await ruleOf(page), "rule:knight,wazir,zebra:bars=001,101,110");
  await page.getByLabel("Colour of army 2").fill("#00aa55");
  await press(page, "Remove army 1");
  await assertShows(page, "rule:wazir,zebra", { colours: [COLOURS[0], "#00aa55", COLOURS[3]] });
  await page.locator("#placement-board").selectOption("diamond");
  assert.equal(await ruleOf(page), "rule:wazir,zebra:board=diamond");
  await page.goBack();
  await settled(page);
  assert.equal(await page.locator("#placement-board").inputValue(), "spiral");
});

test("a mistake is explained beside its field, and leaves the picture", async () => {
  const page = await open();
  const field = page.getByLabel("Piece of army 2", { exact: true });
  await field.fill("knihgt");
  assert.match(await textOf(page, "#placement-piece-1-error"), /knight/);
  assert.equal(await field.getAttribute("aria-invalid"), "true");
  await assertShows(page, "rule:knight,knight");
  await field.fill("ferz");
  assert.equal(await textOf(page, "#placement-piece-1-error"), "");
  await assertShows(page, "rule:knight,ferz");
});

test("a piece is picked from diagrams, or made by clicking its moves", async () => {
  const page = await open();
  await press(page, "Pick: Piece of army 1");
  await page.locator("#picker").getByRole("button", { name: "camel", exact: true }).click();
  assert.equal(await ruleOf(page), "rule:camel,knight");
  await press(page, "Pick: Piece of army 2");
  await press(page, "Clear");
  await press(page, "Move 1,1");
  assert.equal(await ruleOf(page), "rule:camel,ferz");
  await page.getByLabel("In every direction").uncheck();
  await page.getByLabel("Ride on").check();
  await press(page, "Move 0,1");
  assert.equal(await ruleOf(page), json("place", "camel", "ferz+lance", "--radius", 1).rule);
});

test("presets, a random rule and a survey's cards open their rules", async () => {
  const page = await open();
  assert.ok(await page.locator("#presets canvas").evaluateAll((all) => all.every(({ width }) => width > 100)));
  await press(page, "three knights");
  await assertShows(page, "rule:knight,knight,knight");
  await press(page, "Random rule");
  assert.notEqual(await ruleOf(page), "rule:knight,knight,knight");
  await page.getByRole("tab", { name: "Survey" }).click();
  assert.equal(await textOf(page, "#survey-count"), "9 rules in atlas.db");
  await page.getByLabel("With the piece").fill("ferz");
  assert.equal(await textOf(page, "#survey-count"), "5 rules in atlas.db");
  assert.ok(await page.locator("#gallery img").evaluateAll((all) => all.every(({ naturalWidth }) => naturalWidth > 0)));
  await page.locator("#gallery").getByRole("button", { name: "wazir, ferz" }).click();
  await assertShows(page, "rule:wazir,ferz");
});

test("colours of one's own stay through presets, until they are given up", async () => {
  const page = await open("#rule=rule:knight,zebra&colours=008080,f0a000");
  const colours = () => page.locator("#armies input[type=color]").evaluateAll((all) => all.map(({ value }) => value));
  await press(page, "three knights");
  assert.deepEqual((await colours()).slice(0, 2), ["#008080", "#f0a000"]);
  await press(page, "Usual colours");
  await assertShows(page, "rule:knight,knight,knight");
});
