// Saved files, and the command lines beside them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { button, follow, press, runShown, type } from "./hands.js";
import { assertShows, session, textOf } from "./session.js";
import { FOLDER, download, json, middle, serve, settled, unzipped } from "./support.js";

const open = session();

const host = (context, files) => serve(context, (name) => files.get(name));

/** Draws a picture file on the canvas of a bare page. */
async function viewed(context, name, file) {
  const html = `<link rel="icon" href="${name}"><canvas id="board"></canvas><p id="stage" aria-busy="false">`;
  const url = await host(context, new Map(Object.entries({ "index.html": html, [name]: file })));
  const page = await open(`${url}index.html`);
  const centre = await page.locator("canvas").evaluate(async (canvas, src) => {
    const image = Object.assign(new Image(), { src });
    await image.decode();
    Object.assign(canvas, { width: image.width, height: image.height }).getContext("2d").drawImage(image, 0, 0);
    return [image.width / 2, image.height / 2];
  }, name);
  return { page, centre };
}

test("the PNG, the SVG and the command line's picture all hold the engine's cells", async (context) => {
  const rule = "rule:knight,zebra";
  const page = await open(`#rule=${rule}&colours=008080,f0a000&x=30&y=-10&zoom=2`);
  await button(page, "Export").click();
  const png = readFileSync(await download(page, button(page, "Save PNG")));
  const svg = readFileSync(await download(page, button(page, "Save SVG")));
  assert.ok(png.includes(`Title\0${rule}`) && svg.includes(`<title>${rule}</title>`));
  await runShown(page, "view-command");
  const commanded = readFileSync(path.join(FOLDER, "knight-zebra.png"));
  const look = { x: 30n, y: -10n, scale: 4, colours: ["#ffffff", "#008080", "#f0a000"] };
  for (const [name, file] of Object.entries({ "a.png": png, "a.svg": svg, "b.png": commanded })) {
    const picture = await viewed(context, name, file);
    await assertShows(picture.page, rule, { ...look, centre: picture.centre });
  }
});

test("a picture is saved only once all of it has been computed", async (context) => {
  const page = await open("#zoom=5");
  await press(page, "Export");
  const saving = page.waitForEvent("download");
  await page.evaluate(async () => {
    location.hash = "look=flat&zoom=-4";
    while (!document.querySelector("#extent").textContent.startsWith("10,")) await new Promise(requestAnimationFrame);
    document.querySelector("#save-png").click();
  });
  const picture = await viewed(context, "a.png", readFileSync(await (await saving).path()));
  const isOpaque = (canvas) =>
    canvas
      .getContext("2d")
      .getImageData(0, 0, canvas.width, canvas.height)
      .data.every((byte, at) => at % 4 < 3 || byte === 255);
  assert.ok(await picture.page.locator("canvas").evaluate(isOpaque));
});

test("the command gives the view on hexagons, and past the last ring that the page simulates", async () => {
  const page = await open("#rule=rule:knight,wazir:board=hex&x=0&y=0&zoom=2");
  await press(page, "Export");
  await runShown(page, "view-command");
  const png = readFileSync(path.join(FOLDER, "knight-wazir.png"));
  assert.equal(png.readUInt32BE(16), 640);
  assert.ok(Math.abs(png.readUInt32BE(20) - 700) < 15, `${png.readUInt32BE(20)} pixels high`);
  await page.keyboard.press("Escape");
  await follow(page, "#x=1000000000&y=0&zoom=2");
  await press(page, "Export");
  assert.match(await textOf(page, "#view-remark"), /proof/);
  assert.match(await textOf(page, "#view-command code"), /--crop 999999920,\d+,1000000080,/);
  assert.match(await runShown(page, "view-command"), /black/);
});

test("b-files and certificates are those of the command line", async () => {
  const page = await open("#rule=rule:ferz,ferz");
  await button(page, "Export").click();
  await page.getByLabel("A sequence").fill("army:3");
  await button(page, "Save b-file").click();
  assert.match(await textOf(page, "#list-error"), /^Nothing was saved: .*no army/);
  await type(page, "A sequence", "army:2,differences");
  await type(page, "Terms", "lots");
  await press(page, "Save b-file");
  assert.match(await textOf(page, "#terms-error"), /lots/);
  assert.equal(await textOf(page, "#list-error"), "");
  await type(page, "Terms", "500");
  const bFile = await download(page, button(page, "Save b-file"));
  assert.equal(readFileSync(bFile, "utf8"), await runShown(page, "list-command"));
  const certificate = await download(page, page.locator("#save-certificate"));
  const saved = readFileSync(certificate, "utf8");
  assert.equal(json("verify", certificate).valid, true);
  await runShown(page, "proof-command");
  assert.equal(readFileSync(certificate, "utf8"), saved);
});

test("a draft entry is that of the command line", async () => {
  const page = await open("#rule=rule:knight,zebra");
  await press(page, "Export");
  await type(page, "Terms", "200");
  const files = unzipped(readFileSync(await download(page, button(page, "Save draft"))));
  assert.match(await textOf(page, "#draft-status"), /200 terms, and the plain engine confirmed all/);
  await runShown(page, "draft-command");
  for (const name of ["entry.txt", "b000000.txt", "a000000.py"]) {
    assert.equal(`${files.get(name)}`, readFileSync(path.join(FOLDER, "knight-zebra-draft", name), "utf8"));
  }
});

test("the command lines of the other modes run", async () => {
  const page = await open();
  for (const [mode, printed] of Object.entries({ Steps: /black/, Walk: /2,015 moves/ })) {
    await page.getByRole("tab", { name: mode }).click();
    await settled(page);
    await button(page, "Export").click();
    assert.match(await runShown(page, "view-command"), printed);
    assert.match(readFileSync(await download(page, button(page, "Save SVG")), "utf8"), /<path /);
    await page.keyboard.press("Escape");
  }
});

test("the zoomable page works from a plain web host", async (context) => {
  const page = await open("#rule=rule:knight,antelope");
  await button(page, "Export").click();
  await page.locator("#zoomable-radius").fill("400");
  const zip = await download(page, button(page, "Save zip"));
  const files = unzipped(readFileSync(zip));
  await runShown(page, "zoomable-command");
  assert.deepEqual(unzipped(readFileSync(zip)), files);
  const zoomable = await open(`${await host(context, files)}index.html`);
  await button(zoomable, "Zoom in").click();
  await settled(zoomable);
  await button(zoomable, "Zoom in").click();
  await assertShows(zoomable, "rule:knight,antelope", { scale: 2 });
  const [x, y] = await middle(zoomable);
  await zoomable.mouse.move(x + 20, y - 10);
  assert.equal(await textOf(zoomable, "#pointer"), "(10, 5)");
});

test("the poster's command fills the chosen paper", async () => {
  const page = await open("#rule=rule:knight,zebra&x=30&y=-10&zoom=1");
  await button(page, "Export").click();
  await page.getByLabel("Paper").selectOption("A4");
  await runShown(page, "poster-command");
  const png = readFileSync(path.join(FOLDER, "knight-zebra-A4.png"));
  assert.equal(png.readUInt32BE(16), 2480);
  assert.ok(png.readUInt32BE(20) > 3470 && png.readUInt32BE(20) <= 3508, `${png.readUInt32BE(20)} pixels high`);
});
