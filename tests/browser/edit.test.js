// Changing the rule.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, field, follow, press, ruleOf, turnTo, type } from "./hands.js";
import { COLOURS, assertShows, session, textOf } from "./session.js";
import { json, settled } from "./support.js";

const open = session();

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

test("a mistake is explained beside its field, and the other fields go on showing what was typed", async () => {
  const page = await open("#rule=rule:wazir,knight,camel");
  const diagrams = () =>
    page.locator("#armies button.piece").evaluateAll((all) => all.map((one) => one.querySelectorAll(".leap").length));
  await type(page, "Piece of army 2", "knihgt");
  assert.match(await textOf(page, "#placement-piece-1-error"), /knight/);
  assert.equal(await field(page, "Piece of army 2").getAttribute("aria-invalid"), "true");
  await assertShows(page, "rule:wazir,knight,camel");
  await press(page, "red bars blue");
  assert.equal(await button(page, "red bars blue").getAttribute("aria-pressed"), "false");
  await press(page, "Remove army 1");
  assert.deepEqual(await diagrams(), [0, 8]);
  assert.match(await textOf(page, "#placement-piece-0-error"), /knight/);
  await type(page, "Piece of army 1", "ferz");
  assert.equal(await ruleOf(page), "rule:ferz,camel:bars=00,10");
  await type(page, "First label", "one");
  await press(page, "black bars red");
  assert.match(await textOf(page, "#placement-first-error"), /one/);
  await type(page, "First label", "1");
  assert.equal(await ruleOf(page), "rule:ferz,camel:first=1");
});

test("Back undoes a change of colour, and of a setting", async () => {
  const page = await open();
  await type(page, "Piece of army 2", "zebra");
  await type(page, "Colour of army 2", "#00aa55");
  await page.goBack();
  await assertShows(page, "rule:knight,zebra");
  await follow(page, "#mode=walk");
  await type(page, "Move limit", "50");
  await page.goBack();
  assert.match(await textOf(page, "#walk-outcome"), /^Trapped/);
});

test("a walk's mistakes are put beside their fields, in the page's words", async () => {
  const page = await open();
  await turnTo(page, "Walk");
  await type(page, "Prefer the least", "label/x");
  assert.match(await textOf(page, "#walk-prefer-error"), /zero/);
  assert.equal(await textOf(page, "#move-limit-error"), "");
  assert.doesNotMatch(await textOf(page, "#walk-outcome"), /Trapped/);
  await type(page, "Walking piece", "anywhere");
  await type(page, "Prefer the least", "-label");
  const messages = (await page.locator("#walk-panel .error").allInnerTexts()).join("");
  assert.match(messages, /“Range”/);
  assert.doesNotMatch(messages, /--/);
  await type(page, "Prefer the least", "");
  await type(page, "Walking piece", "knight");
  await type(page, "Start", "1,000");
  await press(page, "Label 1000");
  assert.equal(await ruleOf(page), json("walk", "knight", "--start", 1000).rule);
  await type(page, "Start", "-3 5");
  assert.equal(await ruleOf(page), json("walk", "knight", "--start-cell", "-3,5").rule);
  await type(page, "Move limit", "many");
  assert.match(await textOf(page, "#move-limit-error"), /many/);
});

test("a piece is picked from diagrams, or made by clicking its moves", async () => {
  const page = await open();
  await press(page, "Pick: Piece of army 1");
  await page.locator("#picker").getByRole("button", { name: "camel", exact: true }).click();
  assert.equal(await ruleOf(page), "rule:camel,knight");
  await press(page, "Pick: Piece of army 2");
  await press(page, "Clear");
  assert.match(await textOf(page, "#picker-error"), /no moves/);
  assert.equal(await field(page, "Piece of army 2").inputValue(), "");
  await press(page, "Move 1,1");
  assert.equal(await ruleOf(page), "rule:camel,ferz");
  await page.getByLabel("In every direction").uncheck();
  await page.getByLabel("Ride on").check();
  await press(page, "Move 0,1");
  assert.equal(await ruleOf(page), json("place", "camel", "ferz+lance", "--radius", 1).rule);
});

test("colours of one's own stay through presets, until they are given up", async () => {
  const page = await open("#rule=rule:knight,zebra&colours=008080,f0a000");
  const colours = () => page.locator("#armies input[type=color]").evaluateAll((all) => all.map(({ value }) => value));
  await press(page, "three knights");
  assert.deepEqual((await colours()).slice(0, 2), ["#008080", "#f0a000"]);
  await press(page, "Usual colours");
  await assertShows(page, "rule:knight,knight,knight");
});
