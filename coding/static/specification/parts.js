// One part of a section: an item of the instrument, one of ODD's elements, or fields that belong to neither.
import { element } from "../dom.js";
import { idOf } from "./controls.js";
import { isMap, isNothing, keysAt, start, textOf, valueAt } from "./draft.js";
import { change, field, within } from "./fields.js";

const PROSE = { kind: "text", prose: true };
const below = (holder, path, name) => ({ ...holder, path: [...holder.path, ...path], name: [holder.name, name].filter(Boolean).join(", ") });
const fold = (title, open, ...body) => element("details", { class: "fold", open }, element("summary", {}, title), body);

function tick(id, label, checked, act) {
  const box = element("input", { type: "checkbox", id, checked, disabled: !start.editable, change: () => act(box) });
  return element("label", { class: "check small" }, box, ` ${label}`);
}

function loose(holder, { path, label, shape, folded }) {
  const drawn = field(below(holder, path, label), shape, label, { quiet: folded });
  return folded ? fold(label + (isNothing(valueAt([...holder.path, ...path])) ? "" : " (filled in)"), false, shape.help && element("p", { class: "help" }, shape.help), drawn) : drawn;
}

function structure(holder, item, { path, label, shape, may_be_none: mayBeNone }) {
  const place = below(holder, path, `${item.key} ${item.title}`);
  const value = valueAt(place.path);
  if (!["record", "map", "list"].includes(shape.kind)) return field(place, shape, label);
  const none = mayBeNone && value === "none";
  function toggle(box) {
    box.checked &&= !keysAt(place.path).length || confirm(`Remove what is set out under ${item.key} ${item.title}?`);
    if (box.checked || none) change(place, box.checked ? "none" : null, box.id);
  }
  const body = [shape.help && element("p", { class: "help" }, shape.help), field(place, shape, `${item.key} ${label}`, { quiet: true })];
  return [
    !none && fold("As fields, which can be run", !isNothing(value), body),
    mayBeNone && tick(`${idOf(place.path)}-none`, "There is none", none, toggle),
  ];
}

function words(holder, item, beside) {
  const place = below(holder, ["answers", item.key], `${item.key} ${item.title}`);
  const excused = isMap(valueAt(place.path));
  const reason = { ...within(place, "not_applicable", "reason"), anchor: place.path.length };
  function toggle(box) {
    const text = valueAt((excused ? reason : place).path);
    const kept = typeof text === "string" ? text : "";
    change(place, excused ? kept || null : { entries: [["not_applicable", kept]] }, box.id);
  }
  return [
    excused ? field(reason, PROSE, "Why not") : field(place, PROSE, beside ? "In words" : `${item.key} ${item.title}`, { quiet: !beside }),
    (item.not_applicable || excused) && tick(`${idOf(place.path)}-excused`, "Not applicable", excused, toggle),
  ];
}

function guidance(item) {
  const row = (answer, label, text) => text && [element("dt", {}, element("span", { class: "score", "data-answer": answer }, label)), element("dd", {}, text)];
  const anchors = [row("2", "2", item.anchor_2), row("1", "1", item.anchor_1), row("0", "0", item.anchor_0), row("n", "n/a", item.not_applicable)];
  return element("details", { class: "guidance" }, element("summary", {}, "How a coder would score it"), element("dl", { class: "facts" }, anchors), element("p", { class: "prose" }, item.example));
}

// The entries of a list that are about this item, each with its place in the list and a way to read its keys.
function about(list, key, record) {
  const entries = Array.isArray(valueAt([list])) ? valueAt([list]) : [];
  return entries
    .map((_, at) => ({ at, read: (name) => (isNothing(valueAt([list, at, name])) ? "" : textOf(valueAt([list, at, name]))) }))
    .filter(({ read }) => read("item") === key && [record, ""].includes(read("record")));
}

function gap({ at, read }, home) {
  const settle = () => change({ path: ["gaps"], anchor: 0, name: "Decision points" }, valueAt(["gaps"]).toSpliced(at, 1), home);
  const levels = Array.isArray(read("levels")) ? read("levels").map(textOf).join("; ") : "";
  return element(
    "div",
    { class: "gap" },
    element("p", {}, element("strong", {}, `Decision point (${read("determinability") || "open"}). `), read("question") || read("axis"), levels && element("span", { class: "muted" }, ` For example: ${levels}.`)),
    start.editable && element("button", { type: "button", class: "link", click: settle }, "Mark as settled"),
  );
}

const note = ({ read }) => element("blockquote", { class: "prose" }, read("quote") && `“${read("quote")}”`, read("page") && ` (page ${read("page")})`, read("quote") && read("text") && "\n", read("text"));

const card = (key, title, tags, ...body) =>
  element("article", { class: "card item", "data-key": key }, element("header", {}, element("h3", {}, title), tags, element("span", { class: "tag state" })), body);

// `holder` is the place of the document itself, a role or a call site.
export function drawPart(part, holder) {
  const { item, element: odd, fields } = part;
  const rest = fields.map((each) => loose(holder, each));
  if (odd) {
    const text = field(below(holder, ["odd", odd.key], odd.title), PROSE, odd.title, { quiet: true });
    return card(odd.key, odd.title, null, element("p", { class: "muted" }, odd.guidance), text, rest);
  }
  if (!item) return element("div", { class: "card" }, rest);
  const record = textOf(holder.path[1] ?? "");
  return card(
    item.key,
    [element("span", { class: "muted" }, item.key), ` ${item.title}`],
    item.minimum_disclosure && element("span", { class: "tag" }, "minimum disclosure"),
    element("p", { class: "muted" }, item.request),
    about("gaps", item.key, record).map((each) => gap(each, [...holder.path, "answers", item.key])),
    about("notes", item.key, record).map(note),
    part.structure && structure(holder, item, part.structure),
    rest,
    words(holder, item, Boolean(part.structure)),
    element("p", { class: "lacks", "data-request": item.request }),
    guidance(item),
  );
}
