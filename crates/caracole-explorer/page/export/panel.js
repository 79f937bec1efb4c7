// The dialog that saves pictures, sequences, proofs and pages, and shows the command line for each.

import { hashOf } from "../address.js";
import { beginActivity, button, byId, element, find, icon } from "../dom.js";
import { counted, percent } from "../format.js";
import { canSavePage, pageFile } from "../server.js";
import { armyName, ownColouring, shownRule, shownTheorem, state, update, watch } from "../state.js";
import { currentTask } from "../status.js";
import {
  PAPERS,
  draftCommand,
  listCommand,
  posterCommand,
  proofCommand,
  viewCommands,
  viewRemark,
  zoomableCommand,
} from "./command.js";
import { exportedView, savePng, saveSvg } from "./picture.js";
import { Report, exportOnSubmit } from "./report.js";
import { save, saveCertificate } from "./save.js";

/** @import { Stage } from "../stage.js" */

/** How often a picture that is not ready is looked at again. */
const WAIT_MILLISECONDS = 100;

const typed = (/** @type {string} */ id) => find(`#${id}`, HTMLInputElement).value.trim();

/**
 * @param {string} id
 * @param {string[]} lines
 */
function showLines(id, ...lines) {
  const row = (/** @type {string} */ line) => {
    const code = element(
      "code",
      {},
      ...line.split(/( )/).map((word) => (word === " " ? word : element("span", {}, word))),
    );
    const copy = async () => {
      getSelection()?.selectAllChildren(code);
      // Pages from another machine have no clipboard, and then the selection has to do.
      await navigator.clipboard?.writeText(line).then(
        () => (copier.textContent = "Copied"),
        () => {},
      );
    };
    const copier = button({ class: "quiet" }, copy, "Copy");
    return element("div", { class: "command" }, code, copier);
  };
  byId(id).replaceChildren(...lines.map(row));
}

/** @param {Stage} stage */
function showTypedCommands(stage) {
  showLines("poster-command", posterCommand(exportedView(stage), find("#paper", HTMLSelectElement).value));
  showLines("list-command", listCommand(typed("list"), typed("terms")));
  showLines("draft-command", draftCommand(typed("list"), typed("terms")));
  showLines("zoomable-command", zoomableCommand(typed("zoomable-radius")));
}

/** @returns {string[][]} The notation of each, and its words. */
function usualLists() {
  if (state.mode === "walk") {
    return [
      ["labels", "the labels visited"],
      ["unvisited", "the labels never visited"],
      ["x", "the columns"],
      ["y", "the rows"],
    ];
  }
  const armies = state.placement.colours.map((_, army) => [`army:${army + 1}`, `the labels of ${armyName(army)}`]);
  return [
    ...armies,
    ["empty", "the empty labels"],
    ["cells", "the army on each cell"],
    ["turns", "labels in turn order"],
  ];
}

/** @param {Stage} stage */
function prepare(stage) {
  const [lists, list] = [usualLists(), find("#list", HTMLInputElement)];
  if (list.dataset.process !== shownRule().process) list.value = lists[0][0];
  list.dataset.process = shownRule().process;
  byId("lists").replaceChildren(...lists.map(([value, words]) => element("option", { value }, words)));
  byId("export-poster").hidden = state.mode === "walk" || state.mode === "steps";
  byId("export-zoomable").hidden = state.mode === "walk";
  byId("export-proof").hidden = state.mode === "walk" ? !state.walkTheorem : state.placement.whyUnprovable !== null;
  showLines("view-command", ...viewCommands(exportedView(stage)));
  showLines("proof-command", proofCommand());
  byId("view-remark").textContent = viewRemark(exportedView(stage));
  showLines("link", location.href.split("#")[0] + hashOf(stage.camera));
  showTypedCommands(stage);
}

/**
 * A picture is saved once all of it has been computed.
 * @param {Stage} stage
 * @param {HTMLDialogElement} dialog
 */
function startPictures(stage, dialog) {
  const report = new Report("view");
  let requests = 0;
  const saveWhenReady = async (/** @type {typeof savePng} */ saveAs) => {
    const request = ++requests;
    while (request === requests) {
      // The board orders what it lacks as it is painted.
      stage.viewer.redraw();
      await new Promise(requestAnimationFrame);
      const readiness = stage.mode?.readiness(exportedView(stage)) ?? "waiting";
      if (readiness === "ready")
        return saveAs(stage).then(
          () => report.say("Saved."),
          ({ message }) => report.fail(message),
        );
      if (readiness !== "waiting") return report.fail(readiness.failure);
      const task = currentTask();
      report.say(`Waiting for the picture${task ? `: ${task.words.toLowerCase()}, ${percent(task.share)}` : ""}…`);
      await new Promise((wake) => setTimeout(wake, WAIT_MILLISECONDS));
    }
  };
  for (const [id, saveAs] of Object.entries({ "save-png": savePng, "save-svg": saveSvg })) {
    byId(id).addEventListener("click", () => saveWhenReady(saveAs).finally(beginActivity()));
  }
  dialog.addEventListener("close", () => requests++);
}

/** @param {Stage} stage */
function startPage(stage) {
  const report = new Report("page");
  byId("export-page").hidden = !canSavePage;
  byId("save-page").addEventListener("click", async () => {
    save(".html", await pageFile(hashOf(stage.camera)));
    report.say("Saved. It opens in any browser, with no network.");
  });
}

function startDownloads() {
  const sequence = () => ({ rule: shownRule().name, list: typed("list"), terms: typed("terms") });
  exportOnSubmit(
    "list",
    () => ({ job: "list", ...sequence() }),
    (/** @type {{ terms: number, shortfall: string | null }} */ { terms }) => `${counted(terms, "term")} so far…`,
    ({ value: { terms, shortfall }, bytes }, report) => {
      if (terms === 0) return report.fail(shortfall ?? "this sequence has no terms");
      save("-b.txt", bytes);
      report.say(`Saved ${counted(terms, "term")}${shortfall ? `: ${shortfall}` : ""}.`);
    },
  );
  exportOnSubmit(
    "draft",
    () => ({ job: "submission", ...sequence() }),
    (/** @type {{ summary: string }} */ { summary }) => summary ?? "Computing and confirming the terms…",
    ({ value: { summary }, bytes }, report) => {
      save("-draft.zip", bytes);
      report.say(`Saved. ${summary}`);
    },
  );
  exportOnSubmit(
    "zoomable",
    () => ({
      job: "zoomable",
      rule: state.placement.name,
      ...ownColouring(),
      radius: typed("zoomable-radius"),
    }),
    (/** @type {{ share: number }} */ { share }) => `Drawing, ${percent(share)}…`,
    ({ bytes }, report) => {
      save(".zip", bytes);
      report.say("Saved. Unpack it onto any web host, and open its index.html there.");
    },
  );
}

/** The certificate is saved as soon as there is one. */
function startCertificate() {
  const report = new Report("proof");
  let isWanted = false;
  const follow = () => {
    if (!isWanted) return;
    if (shownTheorem()) saveCertificate();
    isWanted = state.proving && !shownTheorem();
    if (isWanted || shownTheorem()) report.say(isWanted ? "Looking for a proof…" : "Saved.");
    else report.fail("no proof was found");
  };
  byId("save-certificate").addEventListener("click", () => {
    if (!shownTheorem()) update({ proving: true });
    isWanted = true;
    follow();
  });
  watch(["placement", "proving", "theorem"], follow);
}

/** @param {Stage} stage */
export function startExports(stage) {
  const dialog = find("#export", HTMLDialogElement);
  byId("paper").append(...Object.keys(PAPERS).map((paper) => new Option(paper, paper, false, paper === "A2")));
  byId("open-export").addEventListener("click", () => {
    prepare(stage);
    dialog.showModal();
  });
  dialog.addEventListener("input", () => showTypedCommands(stage));
  byId("open-export").prepend(icon("save"));
  startPictures(stage, dialog);
  startPage(stage);
  startDownloads();
  startCertificate();
}
