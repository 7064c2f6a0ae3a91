// Screening from the keyboard. Papers are fetched ahead and verdicts go through the outbox, so no key waits for the server.
import { byId, element, fill, plural } from "./dom.js";
import * as outbox from "./outbox.js";

const start = JSON.parse(byId("start").textContent);
const { step, ruling, single, reasons } = start;
const GROUP = `screening:${start.api}:${step}:${ruling}:`;
const WORDS = { include: "Include", exclude: "Exclude", not_retrieved: "Not retrieved" };
const LOW = 12;
const MOST_SKIPPED = 200; // Each is named in the address that asks for more.

const unsent = () => outbox.entries().filter(({ target }) => target.startsWith(GROUP));
const unsentIds = () => unsent().map(({ target }) => Number(target.slice(GROUP.length)));
const inWords = ({ verdict, reason }) => WORDS[verdict] + (reason ? `: ${reason}` : "");

// Verdicts that an earlier visit has yet to send count as given.
const waiting = new Map(unsent().map(({ target, body }) => [target, body]));
const ahead = start.papers.filter((paper) => single || !waiting.get(GROUP + paper.id)?.verdict);
const skipped = [];
const trail = []; // For undo: each paper dealt with, and the verdict that it had before.
let beyond = start.count - start.papers.length;
let fetching = false;

for (const paper of ahead) takeIn(paper);

function takeIn(paper) {
  const isMine = (each) => each.step === step && (ruling ? each.basis !== "own" : each.basis === "own" && each.mine);
  paper.given = waiting.get(GROUP + paper.id) ?? paper.decisions.find(isMine);
  paper.note = paper.given?.note ?? "";
}

async function fetchMore() {
  if (single || fetching || ahead.length > LOW) return;
  fetching = true;
  const held = new Set([...ahead, ...skipped].map(({ id }) => id).concat(unsentIds().slice(-MOST_SKIPPED)));
  const query = new URLSearchParams([["step", step], ["ruling", ruling], ...[...held].map((id) => ["held", id])]);
  const batch = await outbox.request("GET", `${start.api}queue/?${query}`).then((r) => (r.ok ? r.json() : null)).catch(() => null);
  fetching = false;
  if (!batch) return setTimeout(fetchMore, 3000);
  const known = new Set([...ahead, ...skipped, ...trail.map(({ paper }) => paper)].map(({ id }) => id).concat(unsentIds()));
  const fresh = batch.papers.filter(({ id }) => !known.has(id));
  const wasEmpty = !ahead.length;
  fresh.forEach(takeIn);
  ahead.push(...fresh);
  beyond = batch.count - batch.papers.length;
  if (wasEmpty) draw();
  else drawCounts();
}

function send(paper, { verdict = null, reason = "", note = "" } = {}) {
  const base = paper.given?.verdict ? paper.given.revision : null;
  const body = { step, ruling, verdict, reason, note, base, revision: outbox.uuid() };
  const [target, label] = [GROUP + paper.id, `${paper.key}, ${verdict ? inWords(body) : "undo"}`];
  paper.given = body;
  outbox.post({ url: `${start.api}papers/${paper.id}/`, body, target, group: target, label, page: `${start.papersPage}${paper.id}/` });
}

function moveOn(words) {
  byId("last").textContent = words;
  draw();
  fetchMore();
}

function decide(verdict, reason = "") {
  const paper = ahead.shift();
  if (!paper) return;
  trail.push({ paper, before: paper.given });
  send(paper, { verdict, reason, note: paper.note.trim() });
  moveOn(`${inWords({ verdict, reason })}. ${paper.title}`);
}

function skip() {
  if (single || !ahead.length) return;
  const paper = ahead.shift();
  skipped.push(paper);
  if (skipped.length > MOST_SKIPPED) ahead.push(skipped.shift());
  trail.push({ paper, skipped: true });
  moveOn(`Left for later. ${paper.title}`);
}

function undo() {
  const last = trail.pop();
  if (!last) {
    // A paper opened by itself has a verdict from before this visit, which can be taken back as well.
    if (!single || !ahead[0].given?.verdict) return;
    send(ahead[0]);
    return moveOn("Taken back.");
  }
  for (const list of [ahead, skipped]) if (list.includes(last.paper)) list.splice(list.indexOf(last.paper), 1);
  if (!last.skipped) send(last.paper, last.before);
  ahead.unshift(last.paper);
  moveOn("Undone.");
}

const reader = (paper) => start.reader.replace("/0/", `/${paper.id}/`);
const outside = (href, text) => element("a", { href, target: "_blank", rel: "noreferrer" }, text);

function links(paper) {
  const doi = paper.doi.match(/10\..+/)?.[0];
  return [
    element("a", { href: reader(paper), target: "documents" }, "Documents"),
    doi && outside(`https://doi.org/${encodeURIComponent(doi).replaceAll("%2F", "/")}`, "DOI"),
    paper.arxiv_id && outside(`https://arxiv.org/abs/${encodeURI(paper.arxiv_id)}`, "arXiv"),
    /^https?:\/\//i.test(paper.url) && outside(paper.url, "Link"),
    outside(`${start.papersPage}${paper.id}/`, paper.key),
  ];
}

// The frame's keys come here too, so that reading in it does not take the verdicts off the keyboard.
function framed(paper) {
  const load = ({ target }) => target.contentDocument?.addEventListener("keydown", onKey, true);
  return element("iframe", { src: start.frame.replace("/0/", `/${paper.id}/`), title: "The paper's documents", load });
}

function drawCounts() {
  const left = ahead.length + beyond;
  byId("left").textContent = `${left.toLocaleString("en-GB")} left` + (skipped.length ? `, ${skipped.length} skipped` : "");
  const count = unsent().length;
  byId("saving").textContent = count ? `${plural(count, "verdict")} not saved yet` : "All saved";
}

function draw() {
  if (!ahead.length && !beyond) ahead.push(...skipped.splice(0));
  const [paper] = ahead;
  byId("paper").hidden = !paper && !beyond;
  byId("done").hidden = !byId("paper").hidden;
  byId("verdicts").disabled = !paper;
  byId("note").value = paper?.note ?? "";
  byId("reason").value = "";
  drawCounts();
  if (!paper) return fill(byId("paper"), "Fetching more…");
  const others = paper.decisions.filter((each) => each.step === step && each.basis === "own" && (ruling || !each.mine));
  fill(
    byId("paper"),
    element("h2", {}, paper.title),
    element("p", { class: "muted" }, [paper.authors, paper.venue, paper.year].filter(Boolean).join(" · ")),
    element("p", { class: "row" }, links(paper)),
    (ruling || paper.given?.verdict) && others.map((each) => element("p", { class: "notice" }, "A screener: ", element("strong", {}, inWords(each)), each.note && ` (${each.note})`)),
    paper.given?.verdict && element("p", { class: "notice success" }, ruling ? "The ruling: " : "Yours: ", element("strong", {}, inWords(paper.given))),
    step === "full_text" && paper.has_files ? framed(paper) : element("p", { class: paper.abstract ? "prose" : "muted" }, paper.abstract || "This record has no abstract."),
  );
  scrollTo(0, 0);
}

const keys = {
  i: () => decide("include"),
  e: () => (step === "full_text" ? keys.o() : decide("exclude")),
  r: () => step === "full_text" && decide("not_retrieved"),
  o: () => byId("reason").focus(),
  n: () => byId("note").focus(),
  d: () => ahead.length && open(reader(ahead[0]), "documents"),
  s: skip,
  u: undo,
  ...Object.fromEntries(reasons.map((reason, at) => [at + 1, () => decide("exclude", reason)])),
};

function onKey(event) {
  if (event.target.matches("input, select")) {
    if (event.key === "Escape" || (event.key === "Enter" && event.target.id === "note")) event.target.blur();
    return;
  }
  // A key held down must not decide on papers that nobody has read.
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || !Object.hasOwn(keys, event.key.toLowerCase())) return;
  event.preventDefault();
  event.stopPropagation();
  window.focus();
  keys[event.key.toLowerCase()]();
}

document.addEventListener("keydown", onKey);
for (const button of document.querySelectorAll("[data-key]")) {
  button.addEventListener("click", ({ detail }) => {
    if (detail) button.blur(); // After a click, the space bar should scroll and not press it again.
    keys[button.dataset.key]();
  });
}
byId("note").addEventListener("input", ({ target }) => (ahead[0].note = target.value));
byId("other").addEventListener("submit", (event) => {
  event.preventDefault();
  const reason = byId("reason").value.trim();
  byId("reason").blur();
  if (reason) decide("exclude", reason);
});
outbox.events.addEventListener("change", drawCounts);
draw();
if (beyond) fetchMore();
