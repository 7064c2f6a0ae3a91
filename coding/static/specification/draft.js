// The document as this tab knows it: the server's copy, with the edits still on their way laid over it.
// A node is text, a list, {entries: [[key, node]]} or {literal: "0.5"}, as coding/specifications/tree.py explains.
import { byId } from "../dom.js";
import * as outbox from "../outbox.js";

export const start = JSON.parse(byId("start").textContent);
// `report` is what the server last said of the saved document: its problems, and what is still empty.
export const draft = { tree: null, report: null };
export const events = new EventTarget();
const EDITS = `${start.api}edits/`;
let edits = 0;

export const isMap = (node) => Boolean(node?.entries) && !Array.isArray(node);
export const NOTHING = { literal: "null" };
export const isNothing = (node) => node == null || node.literal === "null";
export const textOf = (node) => node?.literal ?? node;
// The server writes 1.50 as 1.5.
const canonical = (node) => JSON.stringify(node, (key, value) => (key === "literal" && !Number.isNaN(Number(value)) ? Number(value) : value));
export const same = (one, other) => canonical(one) === canonical(other);
const placeOf = (map, key) => map.entries.findIndex(([each]) => same(each, key));
const child = (node, step) => (isMap(node) ? node.entries[placeOf(node, step)]?.[1] : Array.isArray(node) ? node[step] : null) ?? null;
export const valueAt = (path) => path.reduce(child, draft.tree);
export const keysAt = (path) => (isMap(valueAt(path)) ? valueAt(path).entries.map(([key]) => key) : []);
export const unsent = () => outbox.entries().filter((entry) => entry.url === EDITS);

function put(node, [step, ...rest], value, anchor) {
  if (step === undefined) return value;
  if (Array.isArray(node)) return step in node ? node.with(step, put(node[step], rest, value, anchor - 1)) : node;
  if (anchor > 0 && child(node, step) === null) return node;
  const entries = isMap(node) ? node.entries : [];
  const found = placeOf({ entries }, step);
  const inner = put(entries[found]?.[1], rest, value, anchor - 1);
  const kept = entries.toSpliced(found < 0 ? entries.length : found, 1, ...(inner === null ? [] : [[step, inner]]));
  return kept.length || anchor >= 0 ? { entries: kept } : null;
}

// Sets the value at a place, or with null removes it. The place's first `anchor` steps must already exist.
export function set({ path, anchor, name }, value, { typed = false } = {}) {
  const base = valueAt(path);
  if (JSON.stringify(base) === JSON.stringify(value)) return;
  const words = typeof textOf(value) === "string" ? `: “${textOf(value)}”` : "";
  draft.tree = put(draft.tree, path, value, anchor);
  edits += 1;
  outbox.post({
    url: EDITS,
    body: { path, anchor, value, base, revision: outbox.uuid() },
    target: EDITS + JSON.stringify(path),
    group: EDITS + JSON.stringify(path.slice(0, 3)),
    label: name + words,
    page: location.href,
    typedAt: typed && Date.now(),
  });
  events.dispatchEvent(new Event("edit"));
}

function load({ tree, ...report }, waiting) {
  const before = draft.tree;
  const now = waiting.reduce((node, { body }) => put(node, body.path, body.value, body.anchor), tree);
  draft.report = report;
  if (!same(before, now)) draft.tree = now;
  events.dispatchEvent(new Event(draft.tree === before ? "report" : "replace"));
}

let asked = 0;

export async function refresh() {
  const [turn, editsBefore, waiting] = [++asked, edits, unsent()];
  const response = await outbox.request("GET", `${start.api}form/`).catch(() => null);
  const content = response?.ok && (await response.json().catch(() => null));
  // An edit made meanwhile is missing from this copy, and will ask for its own once it is saved.
  if (content && turn === asked && edits === editsBefore) load(content, waiting);
}

// Whether everything typed has reached the server, after giving it a few seconds.
export async function saved() {
  for (let tries = 0; tries < 100 && unsent().some((entry) => !entry.problem) && !outbox.obstacle; tries += 1) {
    await new Promise((resume) => setTimeout(resume, 100));
  }
  return unsent().length === 0;
}

// The server renames, since it knows what else refers to the name. Gives the reason where it did not.
export async function rename(path, name) {
  if (!(await saved())) return "Earlier changes are not saved yet. Rename this once they are.";
  const response = await outbox.request("POST", `${start.api}renames/`, { path, name }).catch(() => null);
  if (!response) return "The server cannot be reached, so this keeps its name for now.";
  if (!response.ok) return (await outbox.problemIn(response)).message;
  edits += 1;
  return null;
}

load(start.content, unsent());
