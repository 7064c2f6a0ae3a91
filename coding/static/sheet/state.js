// The sheet as this tab knows it: what the server sent, with the writes that are still on their way laid over it.
import { byId } from "../dom.js";
import * as outbox from "../outbox.js";

const start = JSON.parse(byId("start").textContent);
export const { api, editable, findings, ownAxes, place: lastPlace } = start;

// `cells` has one entry for each item that can be answered: a system item, or an item on one role or call site.
export const sheet = { cells: [], records: [], points: new Map(), quotes: new Map(), note: null };
const scores = new Map();

export const cellId = ({ item, record }) => `${item}:${record ?? ""}`;
const UNSCORED = { status: "unscored", value: null, note: "", revision: null };
export const scoreOf = (cell) => scores.get(cell.id) ?? UNSCORED;
export const answerOf = ({ status, value }) => ({ scored: `${value}`, not_applicable: "n", unscored: "" })[status];
// A 2 or not applicable leaves nothing open.
export const settles = (score) => ["2", "n"].includes(answerOf(score));
export const pointsOf = (cell) => [...sheet.points.values()].filter((point) => cellId(point) === cell.id);
// Those for the score itself, or for one decision point.
export const quotesOf = (cell) => [...sheet.quotes.values()].filter((quote) => !quote.point && cellId(quote) === cell.id);
export const quotesOfPoint = ({ uuid }) => [...sheet.quotes.values()].filter((quote) => quote.point === uuid);
export const misses = () => [...sheet.points.values()].filter((point) => point.item === null);
export const nameOf = (cell) => cell.item.key + (cell.record ? ` (${cell.record.name})` : "");
export const unsent = () => outbox.entries().filter((entry) => entry.url.startsWith(api));

// What the cell lacks, as the server will judge it on submission; null when it is done.
export function lackOf(cell) {
  const score = scoreOf(cell);
  if (cell.retired) return null;
  if (score.status === "unscored") return "unscored";
  if (score.meaning !== cell.item.meaning) return "recode";
  if (score.status === "scored" && score.value < 2 && pointsOf(cell).every((point) => point.retired)) return "point";
  return null;
}

function listCells({ items, records, blocks }) {
  const runs = [];
  for (const item of items) {
    const first = runs.at(-1)?.[0];
    if (first?.block === item.block && first.scope === item.scope) runs.at(-1).push(item);
    else runs.push([item]);
  }
  const cells = runs.flatMap((run) => {
    const { scope, block } = run[0];
    const title = `${block}. ${blocks.find(({ key }) => key === block)?.title ?? ""}`;
    return (scope === "system" ? [null] : records.filter(({ kind }) => kind === scope)).flatMap((record) =>
      run.map((item) => {
        const retired = item.retired || Boolean(record?.retired);
        const owner = record && `${scope === "role" ? "Role" : "Call site"}: ${record.name}${record.primary ? " (primary)" : ""}`;
        const id = cellId({ item: item.id, record: record?.id });
        return { id, item, record, retired, block: title, owner, section: retired ? "Retired" : (owner ?? title) };
      }),
    );
  });
  // Work on a retired item or record stays in view, after the rest.
  const kept = cells.filter((cell) => cell.retired && (scores.has(cell.id) || pointsOf(cell).length || quotesOf(cell).length));
  return [...cells.filter((cell) => !cell.retired), ...kept];
}

const apply = {
  "scores/"(score) {
    const id = cellId(score);
    const changed = answerOf(score) !== answerOf(scoreOf({ id }));
    scores.set(id, score);
    if (changed && settles(score)) {
      // The server does the same, and gives each the score's revision.
      for (const point of pointsOf({ id })) {
        if (point.determinability === "open" && !point.retired) Object.assign(point, { retired: true, revision: score.revision });
      }
    }
  },
  "decision-points/": (point) => sheet.points.set(point.uuid, point),
  "quotes/": (quote) => sheet.quotes.set(quote.uuid, quote),
  "note/": (note) => (sheet.note = note),
};

function load(content, waiting) {
  scores.clear();
  for (const score of content.scores) scores.set(cellId(score), score);
  sheet.points = new Map(content.decision_points.map((point) => [point.uuid, point]));
  sheet.quotes = new Map(content.quotes.map((quote) => [quote.uuid, quote]));
  sheet.note = content.note;
  sheet.records = content.records;
  for (const { url, body } of waiting) apply[url.slice(api.length)](body);
  sheet.cells = listCells(content);
}

// Writes made while a fresh copy is being fetched may be missing from it.
let madeMeanwhile = [];

export async function refresh() {
  madeMeanwhile = unsent();
  const response = await outbox.request("GET", api);
  if (response.ok) load(await response.json(), madeMeanwhile);
}

function write(route, previous, changes, { target, group = target, label, typed }) {
  const body = { ...previous, ...changes, base: previous.revision ?? null, revision: outbox.uuid() };
  const entry = {
    url: api + route,
    body,
    target: api + target,
    group: api + group,
    label: `${start.paper}, ${label(body)}`,
    page: location.href,
    typedAt: typed && Date.now(),
  };
  outbox.post(entry);
  madeMeanwhile.push(entry);
  apply[route](structuredClone(body));
}

function writeScore(cell, changes) {
  const blank = { item: cell.item.id, record: cell.record?.id ?? null, meaning: cell.item.meaning };
  const label = (score) =>
    `${nameOf(cell)}: ${score.value ?? score.status.replace("_", " ")}${score.note && `, “${score.note}”`}`;
  write("scores/", { ...blank, ...scoreOf(cell) }, changes, { target: cell.id, label, typed: "note" in changes });
}

export function setAnswer(cell, answer) {
  const status = { n: "not_applicable", "": "unscored" }[answer] ?? "scored";
  writeScore(cell, { status, value: status === "scored" ? Number(answer) : null, meaning: cell.item.meaning });
}

// A note leaves the score's meaning as it was: writing one is not recoding.
export const setItemNote = (cell, note) => writeScore(cell, { note });

export const setSheetNote = (note) =>
  write("note/", sheet.note, { note }, { target: "note", label: () => `note: “${note}”`, typed: true });

// With no cell the point is a miss. With no uuid among the fields it is a new one.
export function setPoint(cell, fields) {
  const uuid = fields.uuid ?? outbox.uuid();
  const previous = sheet.points.get(uuid) ?? { uuid, item: cell?.item.id ?? null, record: cell?.record?.id ?? null };
  const label = (point) =>
    `${cell ? nameOf(cell) : "miss"}: “${point.axis}” (${point.retired ? "retired" : point.determinability})`;
  write("decision-points/", previous, { retired: false, ...fields, uuid }, { target: uuid, group: cell?.id, label });
}

// With no uuid among the fields it is a new one. It is sent after the decision point that it supports.
export function setQuote(cell, fields) {
  const uuid = fields.uuid ?? outbox.uuid();
  const previous = sheet.quotes.get(uuid) ?? { uuid, item: cell?.item.id ?? null, record: cell?.record?.id ?? null };
  const label = (quote) => `${cell ? nameOf(cell) : "miss"}: ${quote.retired ? "removing the " : ""}quote “${quote.text.slice(0, 80).toWellFormed()}”`;
  write("quotes/", previous, { retired: false, ...fields, uuid }, { target: uuid, group: cell?.id ?? previous.point ?? fields.point, label });
}

load(start.content, unsent());
