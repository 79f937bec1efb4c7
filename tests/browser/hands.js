// What a user does, and what the page then says.

import { addressOf, caracole, settled } from "./support.js";

export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const field = (page, label) =>
  page.getByLabel(label, { exact: true }).and(page.locator(":is(input, select):visible"));

export async function press(page, name) {
  await button(page, name).first().click();
  await settled(page);
}

export async function type(page, label, text) {
  await field(page, label).fill(text);
  await settled(page);
}

export async function turnTo(page, tab) {
  await page.getByRole("tab", { name: tab }).click();
  await settled(page);
}

/** Follows a link to the page that is open. */
export async function follow(page, hash) {
  await page.goto(page.url().split("#")[0] + hash);
  await settled(page);
}

export async function ruleOf(page) {
  await settled(page);
  return addressOf(page).rule;
}

/** Runs the command line that the Export dialog shows, and gives what it prints. */
export async function runShown(page, id) {
  const [, ...words] = (await page.locator(`#${id} code`).first().textContent()).split(" ");
  return caracole(...words.map((word) => word.replaceAll("'", "")));
}

/** The terms that a command lists. */
export function terms(...words) {
  return [...caracole(...words).matchAll(/^\d+ (-?\d+)$/gm)].map(([, term]) => term);
}
