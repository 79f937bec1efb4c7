// Times the explorer as one file, in a browser. Exits with 1 if it misses a target.
//
//   scripts/site && cargo build --release && CARACOLE=target/release/caracole node benches/site.js

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { SITE, ask, json, listenToWorker, settled, startBrowser } from "../tests/browser/support.js";
import { inTurn, noteArrivals, report } from "./measure.js";

/** Each takes about a second. */
const COUNTS = [
  ["rule:knight,knight", 150_000],
  ["rule:knight,zebra", 35_000],
  ["rule:knight,antelope", 35_000],
  ["rule:wazir,ferz,wazir,ferz", 25_000],
  ["rule:queen,knight", 5000],
];

async function timed(work) {
  const started = performance.now();
  return { result: await work(), time: performance.now() - started };
}

const browser = await startBrowser();

/** A new context has no compiled code to reuse. */
async function opened() {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
  await context.addInitScript(noteArrivals);
  await context.addInitScript(listenToWorker);
  const page = await context.newPage();
  await page.goto(pathToFileURL(SITE).href);
  await settled(page);
  return page;
}

async function timeOpening() {
  const page = await opened();
  const first = await page.evaluate(() => window.arrivals[0]);
  await page.context().close();
  return first;
}

report("Opening: first picture", await inTurn([1, 2, 3], timeOpening), "ms", 1000);

const page = await opened();
for (const [rule, radius] of COUNTS) {
  const trials = await inTurn([1, 2], async () => {
    const native = await timed(() => json("place", rule, "--radius", radius).armies.map(({ count }) => count));
    const site = await timed(() => ask(page, { job: "count", rule, radius: String(radius) }));
    assert.deepEqual(site.result.value.armies, native.result);
    return { native: native.time, site: site.time };
  });
  const [native, site] = ["native", "site"].map((host) => Math.min(...trials.map((trial) => trial[host])));
  report(`Counting ${rule} to radius ${radius}`, [(100 * site) / native], `% of ${Math.round(native)} ms`, 160);
}
await browser.close();
