// One explorer and one browser for the tests of a file.

import assert from "node:assert/strict";
import { after, afterEach, before } from "node:test";
import { pathToFileURL } from "node:url";
import { HOST, SITE, engineCells, middle, samples, settled, startBrowser, startServer } from "./support.js";

/** The colours of empty cells and of the first armies. */
export const COLOURS = ["#ffffff", "#111114", "#e0301e", "#0a66b7"];

/**
 * Gives a function that opens an address. `serverArguments` gives those of `caracole explore`.
 * A test fails if any of its pages logs an error, as the site does if it tries to use the network.
 */
export function session(serverArguments = () => []) {
  let server, browser;
  let [contexts, errors] = [[], []];
  const start = () => (HOST === "site" ? { url: pathToFileURL(SITE), stop() {} } : startServer(...serverArguments()));
  before(async () => ([server, browser] = await Promise.all([start(), startBrowser()])));
  afterEach(async () => {
    const logged = errors;
    await Promise.all(contexts.map((context) => context.close()));
    [contexts, errors] = [[], []];
    assert.deepEqual(logged, []);
  });
  after(async () => {
    server?.stop();
    await browser?.close();
  });
  return async (address = "", { prepare, ...options } = {}) => {
    const usual = { viewport: { width: 1000, height: 700 }, reducedMotion: "reduce" };
    const context = await browser.newContext({ ...usual, ...options });
    contexts.push(context);
    if (prepare) await context.addInitScript(prepare);
    const page = await context.newPage();
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.stack));
    await page.goto(new URL(address, server.url).href);
    await settled(page);
    return page;
  };
}

/** Asserts that the 41 by 41 cells in the middle of the board are the engine's, pixel for cell. */
export async function assertShows(page, rule, { x = 0n, y = 0n, scale = 1, colours = COLOURS, ...rest } = {}) {
  await settled(page);
  const cells = engineCells(rule, [x - 20n, y - 20n, x + 20n, y + 20n], ...(rest.flags ?? []));
  assert.ok(new Set(cells).size > 1, "a solid stretch would prove little");
  const shown = await samples(page, rest.centre ?? (await middle(page)), 20, scale, rest.canvas);
  assert.deepEqual(
    shown,
    cells.map((cell) => colours[cell]),
  );
}

export async function textOf(page, selector) {
  await settled(page);
  return page.locator(selector).innerText();
}

export async function goTo(page, place) {
  await page.getByLabel("Go to a label or a cell").fill(place);
  await page.keyboard.press("Enter");
  await settled(page);
}
