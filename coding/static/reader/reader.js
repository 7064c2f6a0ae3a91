// A paper's documents on the screen: choosing one, zooming, finding words, and the passage in hand. It starts itself on
// any page that includes documents/reader.html. A passage is {document, page, start, text, boxes}.
import { byId, element, fill } from "../dom.js";
import { selected } from "./selection.js";

const start = JSON.parse(byId("reader-start").textContent);
const ZOOM_KEY = "forkpoint-zoom";
const POLL_MS = 2000;
const [choice, zoomChoice, finder, container] = ["reader-choice", "reader-zoom", "reader-find", "reader-pages"].map(byId);

// "hold": the passage in hand changed. "read": a document's text has become ready.
export const events = new EventTarget();
export let documents = start.documents;
// The selection, or the passage last shown.
export let held = null;
let current, pages, opening, failure, lastShown;
let marked = [];
let found = { words: "" };

export const documentOf = (id) => documents.find((each) => each.id === id);
const placeKey = () => `forkpoint-page:${current.id}`;

function drawBar() {
  const files = documents.filter(({ kind }) => kind !== "code");
  const name = (each) => `${each.removed ? "Removed" : each.kind === "paper" ? "Paper" : "Supplement"}: ${each.name}`;
  fill(choice, files.map((each) => element("option", { value: each.id }, name(each))));
  choice.value = current?.id;
  const notice = current
    ? failure || current.notice || (current.removed && "This document was removed or replaced. It is kept for its quotes.")
    : "This paper has no PDF at present.";
  fill(byId("reader-notice"), notice, current && !current.viewable && [" ", element("a", { href: current.url }, "Download it")]);
  byId("reader-notice").hidden = !notice;
  container.style.visibility = current?.viewable && !failure ? "" : "hidden";
}

function drawMarks() {
  const marks = held && !held.selected ? [...marked, { ...held, kind: "held" }] : marked;
  pages?.mark(marks.filter((mark) => mark.document === current.id));
}

export function mark(passages) {
  marked = passages;
  drawMarks();
}

export function hold(passage) {
  if (!passage && !held) return;
  if (held?.selected && !passage?.selected && container.contains(getSelection().anchorNode)) getSelection().removeAllRanges();
  held = passage;
  drawMarks();
  events.dispatchEvent(new Event("hold"));
}

function moved(number) {
  byId("reader-page").value = number;
  sessionStorage.setItem(placeKey(), number);
}

const failures = {
  PasswordException: "This PDF is encrypted with a password, so it cannot be shown.",
  InvalidPDFException: "This PDF is damaged, so it cannot be shown.",
};

async function load(wanted) {
  const page = Number(sessionStorage.getItem(placeKey())) || 1;
  try {
    // Fetched only now, so that the sheet is ready for its first key before the PDF is.
    const { Pages } = await import("./pages.js");
    pages ??= new Pages(container, zoomChoice.value, moved);
    if (current !== wanted || !(await pages.open(wanted.url))) return;
  } catch (error) {
    if (current === wanted) failure = failures[error.name] ?? "This document could not be fetched. Reload the page to try again.";
    return drawBar();
  }
  byId("reader-count").textContent = `of ${pages.viewer.pagesCount}`;
  pages.reveal({ page });
  moved(pages.viewer.currentPageNumber);
  drawMarks();
}

async function open(id) {
  // It may have been attached since this page was opened.
  if (id && !documentOf(id)) await refresh();
  if (current?.id !== id || failure || !current) {
    [current, failure] = [documentOf(id), null];
    opening = current?.viewable && load(current);
    drawBar();
  }
  await opening;
}

export async function show(passage) {
  hold((lastShown = passage));
  await open(passage.document);
  if (lastShown === passage && current?.id === passage.document) pages?.reveal(passage);
}

const ask = (url) => fetch(url).then((response) => (response.ok ? response.json() : null)).catch(() => null);
export const beingRead = () => documents.filter(({ state }) => state === "reading").length;

export async function refresh() {
  const fresh = await ask(start.api);
  if (!fresh || JSON.stringify(fresh) === JSON.stringify(documents)) return;
  documents = fresh.map((each) => Object.assign(documentOf(each.id) ?? {}, each));
  found = { words: "" };
  drawBar();
  events.dispatchEvent(new Event("read"));
}

async function awaitText() {
  while (beingRead()) await new Promise((resolve) => setTimeout(resolve, POLL_MS)).then(refresh);
}

async function find(by) {
  const words = finder.value.trim();
  if (words !== found.words) {
    const passages = words ? await ask(`${start.api}passages/?${new URLSearchParams({ words })}`) : [];
    if (words !== finder.value.trim()) return;
    if (!passages) return (byId("reader-found").textContent = "No connection");
    found = { words, passages, place: by > 0 ? -1 : 0 };
  }
  const count = found.passages?.length;
  found.place = count ? (found.place + by + count) % count : 0;
  byId("reader-found").textContent = count ? `${found.place + 1} of ${count}` : words && "Not found";
  if (count) show(found.passages[found.place]);
}

function setZoom(value) {
  zoomChoice.value = value;
  localStorage.setItem(ZOOM_KEY, value);
  pages?.zoom(value);
  if (held && held.document === current?.id) pages?.reveal(held);
}

function stepZoom(by) {
  const steps = [...zoomChoice.options].map(({ value }) => Number(value)).filter(Boolean);
  const now = pages?.viewer.currentScale ?? 1;
  const next = by > 0 ? steps.find((step) => step > now * 1.03) : steps.findLast((step) => step < now / 1.03);
  if (next) setZoom(next);
}

const scroll = (by) => container.scrollBy(0, 0.85 * by * container.clientHeight);
export const KEYS = {
  "/": () => finder.select() ?? finder.focus(),
  "+": () => stepZoom(1),
  "=": () => stepZoom(1),
  "-": () => stepZoom(-1),
  z: () => setZoom("text"),
  " ": (back) => scroll(back ? -1 : 1),
  pagedown: () => scroll(1),
  pageup: () => scroll(-1),
};

document.addEventListener("selectionchange", () => {
  const passage = pages && selected(pages);
  if (passage) hold({ ...passage, document: current.id, selected: true });
  // A selection that a dialog or a zoom took away stays in hand, and is marked in its place.
  else if (held?.selected) hold({ ...held, selected: false });
});
container.addEventListener("pointerdown", ({ target, button, shiftKey }) => target !== container && !button && !shiftKey && hold(null));
finder.addEventListener("keydown", ({ key, shiftKey }) => key === "Enter" && find(shiftKey ? -1 : 1));
finder.addEventListener("input", () => (byId("reader-found").textContent = ""));
// A search field would empty itself.
finder.addEventListener("keydown", (event) => event.key === "Escape" && event.preventDefault());
choice.addEventListener("change", () => hold(null) ?? open(Number(choice.value)));
zoomChoice.addEventListener("change", () => setZoom(zoomChoice.value));
byId("reader-page").addEventListener("change", ({ target }) => pages?.reveal({ page: Number(target.value) }));

zoomChoice.value = localStorage.getItem(ZOOM_KEY) ?? "text";
const standing = documents.filter(({ removed, kind }) => !removed && kind !== "code");
if (documentOf(start.show?.document)) show(start.show);
else open((standing.find(({ viewable }) => viewable) ?? standing[0])?.id);
awaitText();
