// The dialog that saves pictures, sequences, proofs and pages, and shows the command line for each.

import { button, byId, element, find, showError } from "../dom.js";
import { counted, percent } from "../format.js";
import { Slot } from "../server.js";
import { armyName, shownRule, state, update, watch } from "../state.js";
import { PAPERS, listCommand, posterCommand, proofCommand, viewCommands, zoomableCommand } from "./command.js";
import { exportedView, savePng, saveSvg } from "./picture.js";
import { save, saveCertificate } from "./save.js";

/** @import { Stage } from "../stage.js" */
/**
 * @template T
 * @typedef {import("../server.js").Answer<T>} Answer
 */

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
  if (list.dataset.process !== shownRule().spec.process) list.value = lists[0][0];
  list.dataset.process = shownRule().spec.process;
  byId("lists").replaceChildren(...lists.map(([value, words]) => element("option", { value }, words)));
  byId("export-poster").hidden = state.mode === "walk" || state.mode === "steps";
  byId("export-zoomable").hidden = state.mode === "walk";
  byId("export-proof").hidden = state.mode === "walk" || state.placement.whyUnprovable !== null;
  showLines("view-command", ...viewCommands(exportedView(stage)));
  showLines("proof-command", proofCommand());
  showLines("link", location.href);
  showTypedCommands(stage);
}

/**
 * Runs an export, and reports beside its button.
 * @template T
 * @param {string} name
 * @param {() => { job: string }} order
 * @param {(value: T) => string} progress
 * @param {(answer: Answer<T>) => string} finish Gives any remark.
 */
function exportOnSubmit(name, order, progress, finish) {
  const [slot, status] = [new Slot(), byId(`${name}-status`)];
  /** @type {(words: string, error?: string) => void} */
  const say = (words, error = "") => {
    status.textContent = words;
    showError(byId(`${name}-error`), error);
  };
  byId(`export-${name}`).addEventListener("submit", async (event) => {
    event.preventDefault();
    const report = (/** @type {Answer<T>} */ { value }) => say(progress(value));
    const answer = await slot.run(order(), (message) => say("", message), report);
    if (answer) say(finish(answer));
  });
  byId("export").addEventListener("close", () => {
    slot.stop();
    say("");
  });
}

function startDownloads() {
  exportOnSubmit(
    "list",
    () => ({ job: "list", rule: shownRule().name, list: typed("list"), terms: typed("terms") }),
    (/** @type {{ terms: number, shortfall: string | null }} */ { terms }) => `${counted(terms, "term")} so far…`,
    ({ value, bytes }) => {
      if (value.terms > 0) save("-b.txt", bytes);
      return `${counted(value.terms, "term")}${value.shortfall ? `: ${value.shortfall}` : ""}.`;
    },
  );
  exportOnSubmit(
    "zoomable",
    () => ({
      job: "zoomable",
      rule: state.placement.name,
      colours: state.placement.colours,
      radius: typed("zoomable-radius"),
    }),
    (/** @type {{ share: number }} */ { share }) => `Drawing, ${percent(share)}…`,
    ({ bytes }) => {
      save(".zip", bytes);
      return "Unpack it onto any web host, and open its index.html there.";
    },
  );
}

/** The certificate is saved as soon as there is one. */
function startCertificate() {
  let isWanted = false;
  const follow = () => {
    if (isWanted && state.theorem) saveCertificate();
    const gaveUp = isWanted && !state.theorem && !state.proving;
    isWanted &&= state.proving && !state.theorem;
    byId("certificate-status").textContent = isWanted ? "Looking for a proof…" : gaveUp ? "No proof was found." : "";
  };
  byId("save-certificate").addEventListener("click", () => {
    update({ proving: true });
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
  byId("save-png").addEventListener("click", () => savePng(stage));
  byId("save-svg").addEventListener("click", () => saveSvg(stage));
  startDownloads();
  startCertificate();
}
