// The form: which page is on show, where the focus is, and what is said about saving.
import { byId, element, fill, plural } from "../dom.js";
import * as outbox from "../outbox.js";
import { idOf } from "./controls.js";
import { draft, events, refresh, saved, start, textOf, unsent, valueAt } from "./draft.js";
import { addEntry, change, renameEntry, within } from "./fields.js";
import { drawOutline, entryFor, hashOf, holds, isPrefix, keyOf, pages } from "./outline.js";
import { drawPart } from "./parts.js";
import { previewSoon, showPreview } from "./preview.js";

const section = byId("section");
const CONTROLS = "textarea, select, input";
const STATES = { filled: ["good", "filled"], empty: ["", "empty"], not_applicable: ["good", "not applicable"] };
let page;

const button = (label, click, style) => start.editable && element("button", { type: "button", class: style, click }, label);
const placeOf = (records) => ({ path: [records.key], anchor: 0, name: `${records.noun}s` });
const adder = (records) => button(`Add a ${records.noun.toLowerCase()}`, () => addEntry(placeOf(records), { entries: [] }, `Add a ${records.noun.toLowerCase()}`, (name) => history.pushState(null, "", hashOf(records, name))));

function tools({ of: records, holder, record }) {
  const [place, key] = [placeOf(records), holder.path[1]];
  const follow = (name) => history.replaceState(null, "", hashOf(records, name));
  function remove() {
    if (!confirm(`Remove ${record} and its answers? The history keeps them.`)) return;
    history.replaceState(null, "", `#${start.sections.find((each) => each.records === records).id}`);
    change(within(place, key), null);
  }
  const copy = () => addEntry(place, valueAt(holder.path), `Copy ${record}`, follow);
  return [button("Rename", () => renameEntry(place, key, follow)), button("Copy", copy), button("Remove", remove), adder(records)];
}

function drawPage() {
  const all = pages();
  const at = Math.max(0, all.findIndex(({ hash }) => hash === location.hash));
  page = all[at];
  const step = (to, label) => (to ? element("a", { class: "button", href: to.hash }, `${label}: ${to.title}`) : element("span"));
  fill(
    section,
    element("div", { class: "page-head" }, element("h2", { id: "section-title", tabindex: -1 }, page.title), element("div", { class: "row small" }, page.of ? tools(page) : page.records && adder(page.records))),
    page.parts.map((part) => drawPart(part, page.holder)),
    element("nav", { class: "page-head", "aria-label": "Sections" }, step(all[at - 1], "Back"), step(all[at + 1], "Next")),
  );
  showPreview(page.scope === "call_site" ? page.record : null);
  drawReport();
}

function mention({ path, cause }) {
  const home = pages().find((each) => holds(each, path));
  const name = path.map(textOf).join(".");
  const click = () => goTo(home, () => focusAt(path));
  return element("li", {}, home ? element("button", { class: "link", click }, name) : `${name}: ${cause}`);
}

function drawReport() {
  drawOutline(page, showItem);
  for (const card of section.querySelectorAll(".item")) {
    const { state, lacks = "" } = entryFor(page, card.dataset.key);
    Object.assign(card.querySelector(".state"), { className: `tag state ${STATES[state][0]}`, textContent: STATES[state][1] });
    const line = card.querySelector(".lacks");
    if (line) line.textContent = lacks && lacks !== line.dataset.request ? `Still needed: ${lacks}` : "";
  }
  const { problems } = draft.report;
  const spots = [...section.querySelectorAll(".problem")].map((spot) => ({ spot, path: JSON.parse(spot.dataset.path), causes: [] }));
  for (const { path, cause } of problems) spots.findLast((each) => isPrefix(each.path, path))?.causes.push(cause);
  for (const { spot, path, causes } of spots) {
    // Written only when it changes, since a screen reader reads it out.
    if (spot.textContent !== causes.join(" ")) spot.textContent = causes.join(" ");
    byId(idOf(path)).ariaInvalid = causes.length && byId(idOf(path)).matches(CONTROLS) ? "true" : null;
  }
  fill(byId("problems"), "Saved, but not valid:", element("ul", {}, problems.map(mention)));
  byId("problems").hidden = !problems.length;
  byId("specification-name").textContent = [valueAt(["title"]), valueAt(["name"])].find((text) => typeof text === "string" && text.trim()) ?? "Untitled";
}

function focusIn(node) {
  for (let fold = node.closest("details"); fold; fold = fold.parentNode.closest("details")) fold.open = true;
  const inside = [...node.querySelectorAll(`${CONTROLS}, .add`)].find((each) => each.checkVisibility());
  (node.matches(CONTROLS) ? node : (inside ?? byId("section-title"))).focus();
}

function focusAt(path) {
  const nearest = path.map((_, cut) => byId(idOf(path.slice(0, path.length - cut)))).find(Boolean);
  if (nearest) focusIn(nearest);
  else byId("section-title").focus();
}

// Draws the page again and leaves the writer where they were, unless `detail` is a path or an id to move to.
function replace({ detail }) {
  const { id, selectionStart, selectionEnd } = document.activeElement;
  const name = (fold) => `${fold.closest(".item")?.dataset.key} ${fold.className} ${fold.querySelector("[id]")?.id}`;
  const folds = () => [...section.querySelectorAll("details:not(.menu)")];
  const [open, before, top] = [folds().filter((fold) => fold.open).map(name), page, scrollY];
  drawPage();
  if (before.hash === page.hash) for (const fold of folds()) fold.open ||= open.includes(name(fold));
  scrollTo(0, before.hash === page.hash ? top : 0);
  if (Array.isArray(detail)) return focusAt(detail);
  const again = byId(detail ?? id);
  again?.focus({ preventScroll: true });
  if (selectionStart != null) again?.setSelectionRange?.(selectionStart, selectionEnd);
}

function goTo(target, then) {
  if (target.hash !== page.hash) {
    history.pushState(null, "", target.hash);
    drawPage();
  }
  then();
}

// To the next item that passes the test, in either direction, over all pages and round the end.
function move(direction, test = () => true) {
  const here = document.activeElement.closest(".item")?.dataset.key;
  const stops = pages().flatMap((each) => [undefined, ...each.parts.map(keyOf).filter(Boolean)].map((key) => ({ page: each, key })));
  if (direction < 0) stops.reverse();
  const at = stops.findIndex((stop) => stop.page.hash === page.hash && stop.key === here);
  const stop = [...stops.slice(at + 1), ...stops.slice(0, at + 1)].find((each) => each.key && test(entryFor(each.page, each.key)));
  if (stop) goTo(stop.page, () => showItem(stop.key));
}

function showItem(key) {
  const card = section.querySelector(`[data-key="${key}"]`);
  focusIn(card);
  card.scrollIntoView({ block: card.offsetHeight < innerHeight / 2 ? "center" : "start" });
}

const nextEmpty = () => move(1, ({ state }) => state === "empty");
const KEYS = {
  KeyN: nextEmpty,
  KeyJ: () => move(1),
  KeyK: () => move(-1),
  KeyG: () => document.activeElement.closest(".item")?.querySelector(".guidance")?.toggleAttribute("open"),
  KeyO: () => byId("outline").querySelector("[aria-current]").focus(),
};
document.addEventListener("keydown", (event) => {
  // Letters are typed with Option alone on a Mac, and with Ctrl and Alt elsewhere.
  if (!event.altKey || event.ctrlKey !== navigator.platform.startsWith("Mac") || event.metaKey || event.shiftKey || !KEYS[event.code] || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  KEYS[event.code]();
});
// The button leaves the focus in the form, since it goes on from there.
byId("next-empty").addEventListener("mousedown", (event) => event.preventDefault());
byId("next-empty").addEventListener("click", nextEmpty);

let waiting = "";
function drawSaving() {
  const entries = unsent();
  if (start.editable) byId("saved").textContent = !entries.length ? "All saved" : outbox.obstacle || entries.some((entry) => entry.problem) ? `${plural(entries.length, "change")} not saved` : "Saving…";
  // The check is asked for again whenever all that could be sent has gone.
  const now = entries.map((entry) => entry.key + Boolean(entry.problem)).join();
  if (now !== waiting && (!entries.length || entries.some((entry) => entry.problem))) refresh();
  waiting = now;
}

// The appendix, the YAML and a launch are made from the saved document, so they wait for the last keystroke.
document.addEventListener("click", async (event) => {
  const pressed = event.target.closest("[data-once-saved] :is(a, button)");
  if (!pressed || !unsent().length || !event.isTrusted) return;
  event.preventDefault();
  if ((await saved()) || confirm("Some changes are not saved yet. Go on without them?")) pressed.click();
});

addEventListener("hashchange", () => {
  if (location.hash === "#main") return;
  drawPage();
  scrollTo(0, 0);
  byId("section-title").focus({ preventScroll: true });
});
// Another tab or person may have written meanwhile.
addEventListener("focus", refresh);
events.addEventListener("replace", replace);
events.addEventListener("report", drawReport);
events.addEventListener("edit", previewSoon);
outbox.events.addEventListener("change", drawSaving);
drawPage();
drawSaving();
