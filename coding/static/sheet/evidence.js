// The paper beside the sheet: the passages offered for an item, and quoting one of them or a selection.
import { byId, element, fill } from "../dom.js";
import * as outbox from "../outbox.js";
import * as reader from "../reader/reader.js";
import { passageButton, reading } from "./quotes.js";
import { api, cellId, editable, nameOf, pointsOf, setQuote, sheet } from "./state.js";

const SHOWN = 3;
// The server takes no more.
const LONGEST = { text: 20000, boxes: 1000 };
// By item id. Null until they have come.
let offers = null;
let offersFailed = false;
let page, drawnFor;

const samePlace = (one, other) => other && ["document", "page", "text"].every((name) => one[name] === other[name]) && `${one.boxes}` === `${other.boxes}`;
const standing = () => [...sheet.quotes.values()].filter((quote) => !quote.retired && !sheet.points.get(quote.point)?.retired);
const offered = (cell) => offers?.get(cell.item.id) ?? [];
const lastPoint = (cell) => pointsOf(cell).findLast(({ retired }) => !retired);

function step(passages, by, otherwise) {
  if (!passages.length) return page.say(otherwise);
  const place = passages.findIndex((passage) => samePlace(passage, reader.held));
  reader.show(passages.at(place < 0 ? Math.min(by, 0) : (place + by) % passages.length));
}

function quote(cell, point = null) {
  if (!reader.held) return page.say("Select words in the paper, or press l for a likely passage, and then quote.");
  const { document, page: number, start, text, boxes } = reader.held;
  if (text.length > LONGEST.text || boxes.length > LONGEST.boxes) return page.say("That is too long for one quote. Select less.");
  const supports = (each) => each.point === point && cellId(each) === (cell?.id ?? "null:");
  const earlier = [...sheet.quotes.values()].find((each) => supports(each) && samePlace(each, reader.held));
  if (!earlier) setQuote(cell, { point, document, page: number, start, text, boxes });
  else if (earlier.retired) setQuote(cell, { uuid: earlier.uuid });
  page.say("");
  // Still in hand, so that `l` goes on from it and the decision point can take it too.
  reader.hold({ ...reader.held, selected: false });
}

export const READING = {
  ...reader.KEYS,
  l: () => step(offered(page.cell()), 1, noOffers()),
  h: () => step(offered(page.cell()), -1, noOffers()),
  y: () => step(standing().filter((each) => cellId(each) === page.cell().id), 1, "This item has no quote yet."),
};
export const SCORING = {
  q(forPoint) {
    const point = lastPoint(page.cell());
    if (forPoint && !point) page.say("This item has no decision point to quote for. Press p to add one.");
    else quote(page.cell(), forPoint ? point.uuid : null);
  },
};

function noOffers() {
  if (reader.beingRead()) return "The text is still being read.";
  if (!reader.documents.some(({ state, removed }) => state === "text" && !removed)) return "There is no text to search.";
  if (offersFailed) return "Passages cannot be fetched just now.";
  return offers ? "No passage has this item's cue terms. The paper may still say it in other words." : "Looking…";
}

export function draw() {
  const cell = page.cell();
  const moved = cell.id !== drawnFor;
  drawnFor = cell.id;
  // A selection waits for its item. Anything else was shown for the last one, and `q` must not take it unseen.
  if (moved && !reader.held?.selected) reader.hold(null);
  const quotes = standing();
  const own = quotes.filter((each) => cellId(each) === cell.id);
  reader.mark(quotes.map((each) => ({ ...each, kind: own.includes(each) ? "current" : "quoted" })));

  const passages = offered(cell);
  const place = passages.findIndex((passage) => samePlace(passage, reader.held));
  const from = Math.max(0, place - (place % SHOWN));
  fill(
    byId("offers"),
    passages.slice(from, from + SHOWN).map((passage, n) => passageButton(passage, { "aria-current": `${from + n === place}` })),
    !passages.length && element("p", { class: "muted small" }, noOffers()),
  );
  byId("offers-place").textContent = passages.length > SHOWN ? `${from + 1} to ${Math.min(from + SHOWN, passages.length)} of ${passages.length}` : "";

  const taken = (point) => own.some((each) => each.point === point && samePlace(each, reader.held));
  const button = (key, shift, ...label) => element("button", { class: shift ? "" : "primary", click: () => page.press("q", shift) }, label, " ", element("kbd", {}, key));
  const point = lastPoint(cell);
  fill(
    byId("quote-bar"),
    editable && !cell.retired && reader.held && [
      !taken(null) && button("q", false, `Quote for ${nameOf(cell)}`),
      point && !taken(point.uuid) && button("Q", true, `For ◆ ${point.axis}`),
    ],
  );
}

async function fetchOffers() {
  const response = await outbox.request("GET", `${api}passages/`).catch(() => null);
  const answer = response?.ok && (await response.json().catch(() => null));
  offersFailed = !answer;
  if (answer) offers = new Map(answer.map(({ item, passages }) => [item, passages]));
  draw();
}

// The items or the documents may have changed.
export const refresh = () => reader.refresh().then(fetchOffers);

// The page gives {cell(), say(message), press(key, shift)}.
export function start(sheetPage) {
  page = sheetPage;
  reading.quoteFor = (cell, point) => {
    // The dialog would hide the message that says to select something first.
    if (!reader.held) byId("paper-dialog").close();
    quote(cell, point);
  };
  reading.where = ({ document, page }) => {
    const { kind, removed } = reader.documentOf(document) ?? {};
    return `${removed ? "removed file, " : kind === "supplement" ? "suppl. " : ""}p. ${page}`;
  };
  reading.show = (passage) => {
    byId("paper-dialog").close();
    byId("sheet").focus({ preventScroll: true });
    reader.show(passage);
  };
  reader.events.addEventListener("hold", () => {
    draw();
    byId("offers").querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  });
  reader.events.addEventListener("read", fetchOffers);
  addEventListener("online", () => offersFailed && fetchOffers());
  // Pressing a button would otherwise end the selection that it is to quote.
  byId("quote-bar").addEventListener("mousedown", (event) => event.preventDefault());
  fetchOffers();
}
