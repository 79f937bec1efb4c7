// Times the explorer as a user meets it, in a browser. Exits with 1 if it misses a target.
//
//   cargo build --release && CARACOLE=target/release/caracole npm run bench

import { execFile } from "node:child_process";
import { setTimeout as pause } from "node:timers/promises";
import { promisify } from "node:util";
import { settled, startBrowser, startServer } from "../tests/browser/support.js";
import { inTurn, noteArrivals, report } from "./measure.js";

const CEILING_MB = 1000;
const RULES = ["knight,zebra", "knight,antelope", "alfil,threeleaper", "knight,knight,knight", "wazir,ferz,wazir,ferz"];
const SLOW_RULES = [
  ...RULES.slice(1),
  "bishop,knight",
  "knight,zebra:board=hilbert",
  "nightrider,rook",
  "camel:board=hex",
];

const server = await startServer("--memory", `${CEILING_MB}MB`);
const browser = await startBrowser();
const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });

await context.addInitScript(noteArrivals);

/** Milliseconds from a change of address to the first tile and to the last. */
async function visit(page, hash) {
  const started = await page.evaluate((next) => {
    [window.arrivals, location.hash] = [[], next];
    return performance.now();
  }, hash);
  await page.waitForTimeout(50);
  await settled(page);
  const arrivals = await page.evaluate(() => window.arrivals);
  return { first: arrivals[0] - started, last: arrivals.at(-1) - started };
}

/** The first picture of a new server, in a browser that is already running. */
async function timeOpening(page) {
  const fresh = await startServer();
  await page.goto(fresh.url);
  await settled(page);
  const first = await page.evaluate(() => window.arrivals[0]);
  await page.goto("about:blank");
  fresh.stop();
  return first;
}

/** Until it is stopped, samples the server's memory, and how long it takes to check a rule. */
function watchServer() {
  const [waits, megabytes] = [[], []];
  const body = JSON.stringify({ job: "rule", name: "rule:camel,zebra", colours: [] });
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body };
  let isWatching = true;
  const watching = (async () => {
    while (isWatching) {
      const started = performance.now();
      await (await fetch(`${server.url}api?slot=1&serial=${waits.length}`, request)).arrayBuffer();
      waits.push(performance.now() - started);
      const { stdout } = await promisify(execFile)("ps", ["-o", "rss=", "-p", String(server.pid)]);
      megabytes.push((Number(stdout) * 1024) / 1e6);
      await pause(100);
    }
    return { waits, megabytes };
  })();
  return () => {
    isWatching = false;
    return watching;
  };
}

async function stress(page) {
  const stopWatching = watchServer();
  const tabs = await inTurn(SLOW_RULES, async (rule) => {
    const tab = await context.newPage();
    await tab.goto(`${server.url}#rule=rule:${rule}&zoom=-7`);
    return tab;
  });
  await page.bringToFront();
  await visit(page, "zoom=-2");
  await page.locator("#presets").evaluate(async ({ children }) => {
    for (let change = 0; change < 200; change++) {
      children[change % children.length].click();
      await new Promise((wake) => setTimeout(wake, 60));
    }
  });
  const { first } = await visit(page, "rule=rule:giraffe,camel&zoom=0");
  const { waits, megabytes } = await stopWatching();
  await Promise.all(tabs.map((tab) => tab.close()));
  report("Eight busy tabs and 200 changes: checking a rule", waits, "ms", 1000);
  report("  the first picture of the next rule", [first], "ms");
  report("  the server's memory", megabytes, "MB", CEILING_MB);
}

const page = await context.newPage();
await timeOpening(page);
report("Opening: first picture", await inTurn([1, 2, 3, 4, 5], () => timeOpening(page)), "ms", 300);

await page.goto(server.url);
await settled(page);
const changes = await inTurn(RULES, async (rule) => (await visit(page, `rule=rule:${rule}&zoom=0`)).first);
report("Changing the rule: first picture", changes, "ms", 300);

report("Two knights, 100,000 cells tall: whole picture", [(await visit(page, "zoom=-6.796")).last], "ms");
const places = ["x=49000&y=0", "x=0&y=-49500", "x=-49000&y=49000", "x=20000&y=100", "x=-100&y=35000", "x=-42000&y=0"];
const details = await inTurn(places, async (place) => (await visit(page, `${place}&zoom=0`)).last);
report("  then a view of single cells: whole picture", details, "ms", 500);

await stress(page);
await browser.close();
server.stop();
