// Starts the explorer and a browser, and reads what they show.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { inflateRawSync } from "node:zlib";
import { chromium, firefox } from "playwright-core";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const BROWSERS = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];

export const BINARY = path.resolve(process.env.CARACOLE ?? path.join(ROOT, "target/debug/caracole"));
/** What scripts/site builds. */
export const SITE = path.join(ROOT, "target/site/caracole.html");
/** Where the page's engine runs: on the "server", or in the "site". */
export const HOST = process.env.CARACOLE_HOST ?? "server";
export const FOLDER = mkdtempSync(path.join(tmpdir(), "caracole-"));
process.on("exit", () => rmSync(FOLDER, { recursive: true, force: true }));

/** The stdout of a command, run in the scratch folder. */
export function caracole(...words) {
  return execFileSync(BINARY, words.map(String), { cwd: FOLDER, encoding: "utf8", stdio: "pipe" });
}

export function json(...words) {
  return JSON.parse(caracole(...words, "--json"));
}

/** The engine's bytes for a rectangle: 0 for empty and k for army k, top row first. */
export function engineCells(rule, [left, bottom, right, top], ...more) {
  caracole("place", rule, "--crop", [left, bottom, right, top].join(), "-o", "cells.npy", ...more);
  const file = readFileSync(path.join(FOLDER, "cells.npy"));
  return [...file.subarray(10 + file.readUInt16LE(8))];
}

export async function startServer(...words) {
  const options = { cwd: FOLDER, stdio: ["ignore", "pipe", "ignore"] };
  const server = spawn(BINARY, ["explore", "--no-open", "--port", "0", ...words], options);
  process.on("exit", () => server.kill());
  const ended = once(server, "exit").then(([status]) => assert.fail(`the explorer ended with status ${status}`));
  const [url] = await Promise.race([once(createInterface(server.stdout), "line"), ended]);
  return { url, pid: server.pid, stop: () => server.kill() };
}

/** Serves files on a free port of this machine until the test ends, and gives the address. */
export async function serve(context, fileNamed, headers = {}) {
  const server = createServer(({ url }, response) => {
    const name = new URL(url, "http://localhost").pathname.slice(1);
    const file = fileNamed(name);
    response.writeHead(file ? 200 : 404, { "Content-Type": TYPES[path.extname(name)] ?? "image/png", ...headers });
    response.end(file);
  });
  context.after(() => server.close().closeAllConnections());
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${server.address().port}/`;
}

/** The files of a zip, by name. Each has its `year` too. */
export function unzipped(zip) {
  const files = new Map();
  for (let at = zip.readUInt32LE(zip.length - 6); zip.readUInt32LE(at) === 0x02014b50;) {
    const nameEnd = at + 46 + zip.readUInt16LE(at + 28);
    const header = zip.readUInt32LE(at + 42);
    const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
    const bytes = inflateRawSync(zip.subarray(start, start + zip.readUInt32LE(at + 20)));
    const year = 1980 + (zip.readUInt16LE(at + 14) >> 9);
    files.set(zip.toString("utf8", at + 46, nameEnd), Object.assign(bytes, { year }));
    at = nameEnd + zip.readUInt16LE(at + 30) + zip.readUInt16LE(at + 32);
  }
  return files;
}

function findBrowser(variable, names) {
  const folders = process.env.PATH.split(path.delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const found = process.env[variable] ?? candidates.find(existsSync);
  assert.ok(found, `${names[0]} is not on the PATH; install it, or name it in the variable ${variable}`);
  return found;
}

export function startBrowser() {
  return chromium.launch({ executablePath: findBrowser("CHROMIUM", BROWSERS), args: QUIET });
}

/** An ordinary Firefox, which this channel drives over WebDriver BiDi. Playwright 1.65 needs a later Firefox than Debian's. */
export function startFirefox() {
  return firefox.launch({ channel: "moz-firefox", executablePath: findBrowser("FIREFOX", ["firefox", "firefox-esr"]) });
}

/** Runs in the site before it loads, so that `ask` can reach its engine. */
export function listenToWorker() {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message) {
    window.engineWorker = this;
    postMessage.call(this, message);
  };
}

/** The last answer of the site's engine to an order. The page must be at rest. */
export async function ask(page, order) {
  const reply = await page.evaluate(async (text) => {
    const request = { slot: 1, serial: (window.asked = (window.asked ?? 0) + 1), order: text };
    for (;;) {
      const { data } = await new Promise((resolve) => {
        window.engineWorker.addEventListener("message", resolve, { once: true });
        window.engineWorker.postMessage(request);
      });
      if (data.failure) throw new Error(data.failure);
      const end = 4 + new DataView(data.reply.buffer).getUint32(0, true);
      const head = JSON.parse(new TextDecoder().decode(data.reply.subarray(4, end)));
      if (head.status !== "running") return { ...head, bytes: data.reply.slice(end) };
    }
  }, JSON.stringify(order));
  assert.equal(reply.status, "done", JSON.stringify([order, reply.value]));
  return reply;
}

/** Waits until nothing is being computed, drawn or moved. */
export function settled(page) {
  return page.evaluate(async () => {
    const deadline = performance.now() + 120_000;
    for (let idleFrames = 0; idleFrames < 3;) {
      await new Promise(requestAnimationFrame);
      idleFrames = document.querySelector("#stage").ariaBusy === "false" ? idleFrames + 1 : 0;
      if (performance.now() > deadline) throw new Error("the page is still busy");
    }
  });
}

/** Where the camera's centre is drawn: in the middle of what the panel leaves free. */
export function middle(page) {
  return page.evaluate(() => {
    const panel = document.querySelector("#panel")?.getBoundingClientRect();
    if (panel?.left === 0) return [innerWidth / 2, panel.top / 2];
    return [((panel?.right ?? 0) + innerWidth) / 2, innerHeight / 2];
  });
}

/** The colours of a square of samples around a point of a canvas, `pitch` CSS pixels apart, top row first. */
export function samples(page, centre, radius, pitch, canvas = "#board") {
  return page.locator(canvas).evaluate(
    (node, wanted) => {
      const { data, width } = node.getContext("2d").getImageData(0, 0, node.width, node.height);
      const steps = Array.from({ length: 2 * wanted.radius + 1 }, (_, at) => (at - wanted.radius) * wanted.pitch);
      const pixel = (axis, step) => Math.floor((wanted.centre[axis] + step) * devicePixelRatio);
      const colour = (at) => `#${[...data.subarray(at, at + 3)].map((c) => c.toString(16).padStart(2, "0")).join("")}`;
      return steps.flatMap((down) => steps.map((across) => colour(4 * (pixel(1, down) * width + pixel(0, across)))));
    },
    { centre, radius, pitch },
  );
}

export function addressOf(page) {
  return Object.fromEntries(new URLSearchParams(new URL(page.url()).hash.slice(1)));
}

/** Clicks a button, and gives the path of the file that it saves. */
export async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), button.click()]);
  const saved = path.join(FOLDER, file.suggestedFilename());
  await file.saveAs(saved);
  return saved;
}
