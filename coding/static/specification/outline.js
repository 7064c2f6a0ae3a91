// The form's pages: one for each section, role and call site. The outline lists them, with what each still lacks.
import { byId, element, fill, plural } from "../dom.js";
import { draft, keysAt, same, start, textOf } from "./draft.js";

export const hashOf = (records, name) => `#${records.key}/${encodeURIComponent(textOf(name).toWellFormed())}`;

export const pages = () =>
  start.sections.flatMap(({ id, title, parts, records }) => [
    { hash: `#${id}`, title, parts, records, holder: { path: [], anchor: 0, name: "" }, scope: "system", record: "" },
    ...(records ? keysAt([records.key]) : []).map((key) => {
      const title = `${records.noun}: ${textOf(key)}`;
      const holder = { path: [records.key, key], anchor: 2, name: title };
      return { hash: hashOf(records, key), title, parts: records.parts, of: records, holder, scope: records.scope, record: textOf(key) };
    }),
  ]);

export const keyOf = (part) => (part.item ?? part.element)?.key;

// The check's entry for an item or an element on a page. A role or call site that is not saved yet has none.
export function entryFor(page, key) {
  if (key in draft.report.elements) return { state: draft.report.elements[key] ? "filled" : "empty" };
  return draft.report.entries.find((entry) => entry.item === key && entry.record === page.record) ?? { state: "empty" };
}

export const isPrefix = (start, path) => start.length <= path.length && start.every((step, at) => same(step, path[at]));

export function holds({ holder, parts }, path) {
  if (holder.path.length) return isPrefix(holder.path, path);
  const own = parts.flatMap((part) => [[part.item ? "answers" : "odd", keyOf(part)], ...[...part.fields, part.structure].filter(Boolean).map((field) => field.path)]);
  return own.some((each) => isPrefix(each, path));
}

function link(page, current) {
  const keys = page.parts.map(keyOf).filter(Boolean);
  const empty = keys.filter((key) => entryFor(page, key).state === "empty").length;
  const open = page.hash === "#gaps" && draft.report.open_decision_points;
  let [style, mark, meaning] = empty ? ["", empty, `${empty} empty`] : open ? ["warn", open, `${open} open`] : keys.length ? ["good", "✓", "all answered"] : [];
  if (draft.report.problems.some(({ path }) => holds(page, path))) [style, mark, meaning] = ["bad", "!", "has an invalid entry"];
  return element(
    "a",
    { href: page.hash, id: `to-${page.hash}`, class: page.of && "record", "aria-current": page.hash === current.hash && "true" },
    element("span", {}, page.record || page.title),
    mark && element("span", { class: `tag ${style}`, role: "img", title: meaning, "aria-label": meaning }, mark),
  );
}

function items(page, show) {
  const jump = ({ key, title }) => {
    const state = entryFor(page, key).state;
    const about = `${key} ${title}: ${state.replace("_", " ")}`;
    return element("button", { id: `to-${key}`, class: state !== "empty" && "done", title: about, "aria-label": about, click: () => show(key) }, key);
  };
  const listed = page.parts.filter((part) => part.item);
  return listed.length > 2 && element("div", { class: "items" }, listed.map((part) => jump(part.item)));
}

// `show` is given the key of an item on the current page.
export function drawOutline(current, show) {
  const { entries, minimum_met: met, cannot_run: cannotRun } = draft.report;
  const focused = byId("outline").contains(document.activeElement) && document.activeElement.id;
  fill(byId("outline"), pages().map((page) => [link(page, current), page.hash === current.hash && items(page, show)]));
  if (focused) byId(focused)?.focus();
  const empty = entries.filter(({ state }) => state === "empty");
  Object.assign(byId("progress"), { max: entries.length, value: entries.length - empty.length });
  byId("answered").textContent = `${entries.length - empty.length} of ${entries.length} answered`;
  const lacking = plural(empty.filter(({ minimum }) => minimum).length, "item");
  Object.assign(byId("minimum"), { className: `tag ${met ? "good" : "warn"}`, textContent: met ? "Minimum disclosure met" : `Minimum disclosure lacks ${lacking}` });
  byId("cannot-run").hidden = !cannotRun;
  byId("cannot-run-reason").textContent = cannotRun;
}
