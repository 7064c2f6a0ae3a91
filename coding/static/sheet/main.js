// The sheet page: where the coder is, and what each key does.
import { byId, fill, plural } from "../dom.js";
import * as outbox from "../outbox.js";
import { drawItem } from "./item.js";
import { buildList, drawList, reveal } from "./list.js";
import * as points from "./points.js";
import { quoteRows } from "./quotes.js";
import { startRecords } from "./records.js";
import { review, startReview } from "./review.js";
import * as state from "./state.js";

const { sheet, editable } = state;
const PLACE_PAUSE_MS = 1000;
const root = byId("sheet");

let cell;
// While axes are on offer, the determinability that the chosen one will get. Otherwise null.
let picking = null;
let message = "";
let placeTimer;
// evidence.js, once it has loaded, where the paper has documents.
let evidence;

function drawStatus() {
  drawList(cell);
  // The button that was pressed may just have been redrawn, and the keys work only with the focus on the sheet.
  if (document.activeElement === document.body) root.focus({ preventScroll: true });
  if (!editable) return;
  const count = state.unsent().length;
  byId("saved").textContent = count ? `${plural(count, "change")} not saved yet` : "All saved";
}

function draw() {
  drawItem(cell, message, press);
  points.drawPicker(cell, picking, press);
  fill(byId("quotes"), quoteRows(cell, state.quotesOf(cell), draw));
  evidence?.draw();
  points.drawPoints(byId("points"), cell, state.pointsOf(cell), draw);
  points.drawPoints(byId("misses"), null, state.misses(), draw);
  byId("item-note").value = state.scoreOf(cell).note;
  byId("sheet-note").value = sheet.note.note;
  if (picking) byId("picker").scrollIntoView({ block: "nearest" });
  drawStatus();
}

function sendPlace() {
  if (placeTimer) outbox.request("PUT", `${state.api}place/`, { place: cell.id }, { keepalive: true }).catch(() => {});
  placeTimer = clearTimeout(placeTimer);
}

function goTo(target) {
  [cell, picking, message] = [target, null, ""];
  if (editable && state.lackOf(cell) === "point") picking = "open";
  byId("item").scrollTop = 0;
  draw();
  reveal(cell);
  if (!document.querySelector("dialog[open]")) root.focus();
  clearTimeout(placeTimer);
  if (editable) placeTimer = setTimeout(sendPlace, PLACE_PAUSE_MS);
}

const step = (by) => goTo(sheet.cells[sheet.cells.indexOf(cell) + by] ?? cell);

function nextGap() {
  const from = sheet.cells.indexOf(cell) + 1;
  const gap = [...sheet.cells.slice(from), ...sheet.cells.slice(0, from)].find(state.lackOf);
  if (gap) goTo(gap);
  else if (editable) review();
}

function moveOn() {
  const following = sheet.cells[sheet.cells.indexOf(cell) + 1];
  if (following && !following.retired) return goTo(following);
  goTo(cell);
  review();
}

function answer(key) {
  message = "";
  if (key === "n" && !cell.item.not_applicable) {
    message = `${cell.item.key} applies to every paper. If the paper says nothing of it, score 0.`;
    return;
  }
  if (key !== state.answerOf(state.scoreOf(cell)) || state.lackOf(cell) === "recode") state.setAnswer(cell, key);
  picking = state.lackOf(cell) === "point" ? (picking ?? "open") : null;
  if (key && !picking) moveOn();
}

function pick(place, stay) {
  const axis = points.offeredAxes(cell)[place];
  if (!axis) return;
  points.takeAxis(cell, axis, picking);
  // A point logged ahead of its score leaves the score still to give.
  if (stay) return;
  if (state.lackOf(cell)) picking = null;
  else moveOn();
}

const logMiss = () => points.editPoint(null, {}, draw);
const each = (keys, action) => Object.fromEntries(keys.map((key, place) => [key, (stay) => action(key, place, stay)]));

const READING = {
  j: () => step(1),
  k: () => step(-1),
  arrowdown: () => step(1),
  arrowup: () => step(-1),
  g: nextGap,
  "?": () => byId("keys-dialog").showModal(),
};
const EDITING = { m: logMiss, r: () => byId("records-dialog").showModal(), v: review };
const SCORING = {
  ...each([..."012n"], answer),
  x: () => answer(""),
  t: () => byId("item-note").focus(),
  p: () => (picking = points.usualDeterminability(cell)),
  i() {
    const point = state.pointsOf(cell).findLast(({ retired }) => !retired);
    points.editPoint(cell, point ?? {}, draw);
  },
};
const PICKING = {
  ...each(points.AXIS_KEYS, (key, place, stay) => pick(place, stay)),
  ...each(Object.keys(points.DETERMINABILITY_KEYS), (key) => {
    if (key !== "o" || points.canBeOpen(cell)) picking = points.DETERMINABILITY_KEYS[key];
  }),
  enter: (stay) => pick(0, stay),
  w: () => points.editPoint(cell, { determinability: picking }, () => (state.lackOf(cell) ? goTo(cell) : moveOn())),
  escape: () => (picking = null),
};

function press(key, stay = false) {
  const scoring = editable && !cell.retired && { ...SCORING, ...evidence?.SCORING };
  const action = { ...READING, ...evidence?.READING, ...(editable && EDITING), ...scoring, ...(picking && PICKING) }[key];
  if (!action) return false;
  action(stay);
  draw();
  return true;
}

// Single keys act only while the focus is on the sheet, and never in a text field.
root.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (event.target.matches("textarea, input, select")) {
    if (key === "escape") root.focus();
    return;
  }
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const inPaper = event.target === byId("reader-pages");
  if (["enter", " "].includes(key) && event.target !== root && !inPaper) return;
  if (inPaper && key.startsWith("arrow")) return;
  // A key held down must not score a run of items.
  if (event.repeat && !(key in READING || key in (evidence?.READING ?? {}))) return;
  if (press(key, event.shiftKey)) event.preventDefault();
});

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("close", () => document.querySelector("dialog[open]") || root.focus());
}

function linkedCell(search) {
  const link = new URLSearchParams(search);
  const matches = sheet.cells.filter(({ item }) => item.key === link.get("item"));
  return matches.find(({ record }) => `${record?.id}` === link.get("record")) ?? matches.find(({ record }) => record?.primary) ?? matches[0];
}

function rebuild(wanted = cell.id) {
  buildList(goTo);
  goTo(sheet.cells.find(({ id }) => id === wanted) ?? sheet.cells.find(state.lackOf) ?? sheet.cells[0]);
}

rebuild(linkedCell(location.search)?.id ?? state.lastPlace);
// So that a reload resumes where the coder is, and not where the link pointed.
if (editable) history.replaceState(null, "", location.pathname);

outbox.events.addEventListener("change", drawStatus);
async function catchUp() {
  await state.refresh().catch(() => {});
  evidence?.refresh();
  buildList(goTo);
  cell = sheet.cells.find(({ id }) => id === cell.id) ?? sheet.cells[0];
  draw();
}

outbox.events.addEventListener("discard", catchUp);
// Another tab was sending as this page was made, so some of its work is neither in the page nor still waiting.
if (state.unsent().length) catchUp();
if (editable) {
  addEventListener("pagehide", sendPlace);
  byId("item-note").addEventListener("input", ({ target }) => state.setItemNote(cell, target.value));
  byId("sheet-note").addEventListener("input", ({ target }) => state.setSheetNote(target.value));
  byId("add-miss").addEventListener("click", logMiss);
  startRecords(rebuild);
  // The gap may be on an item or record that was added since this page was opened.
  startReview((search) => state.refresh().finally(() => rebuild(linkedCell(search)?.id)));
}
if (byId("reader")) {
  evidence = await import("./evidence.js");
  evidence.start({ cell: () => cell, say: (text) => void (message = text), press });
  // Otherwise the next key would choose from the list again.
  for (const list of byId("reader").querySelectorAll("select")) {
    list.addEventListener("pointerdown", () => list.addEventListener("change", () => root.focus(), { once: true }));
  }
  draw();
}
