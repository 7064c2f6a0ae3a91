// Fields for any part of the document: records, named entries and lists, down to single values.
import { element, fill } from "../dom.js";
import { idOf, isLiteral, namesFor, scalar } from "./controls.js";
import { NOTHING, events, isMap, isNothing, keysAt, refresh, rename, set, start, textOf, valueAt } from "./draft.js";
import { askName } from "./naming.js";

const ANY = { kind: "any" };
const blank = ({ kind }) => (kind === "list" ? [] : ["record", "map"].includes(kind) ? { entries: [] } : kind === "any" ? NOTHING : "");
export const within = (place, step, label = textOf(step)) => ({ ...place, path: [...place.path, step], name: `${place.name}, ${label}` });
const entryOf = (place, step, label) => ({ ...within(place, step, label), anchor: place.path.length + 1 });

// Draws the page afresh, and puts the focus in the part at this path, or on the control with this id.
const redraw = (path) => events.dispatchEvent(new CustomEvent("replace", { detail: path }));

export function change(place, value, focus = place.path) {
  set(place, value);
  redraw(focus);
}

// A value that is not of its field's shape is shown as it is, so that nothing in a file is ever hidden.
function shapeFor(value, shape) {
  if (isMap(value)) return ["record", "map"].includes(shape.kind) ? shape : { kind: "map", of: ANY, loose: true };
  if (Array.isArray(value)) return shape.kind === "list" ? shape : { kind: "list", of: ANY, loose: true };
  return !isNothing(value) && ["record", "map", "list"].includes(shape.kind) ? { ...ANY, loose: true } : shape;
}

// The actions are listed as it opens, since typing changes the value without a redraw.
function menu(name, actions) {
  if (!start.editable || !actions().some(Boolean)) return null;
  const buttons = element("div");
  const click = () => fill(buttons, actions().filter(Boolean).map(([label, act]) => element("button", { type: "button", click: act }, label)));
  return element("details", { class: "menu" }, element("summary", { "aria-label": `Actions for ${name}`, click }, "⋯"), buttons);
}

function conversions(place) {
  const value = valueAt(place.path);
  const text = isNothing(value) ? "" : textOf(value);
  if (typeof text !== "string") return [!(isMap(value) ? value.entries : value).length && ["Make it one value", () => change(place, NOTHING)]];
  return [
    value !== text && [text ? "Treat as text" : "Make it empty text", () => change(place, text)],
    value === text && isLiteral(text) && ["Treat as a value, not text", () => change(place, { literal: text })],
    ["Make it a list", () => change(place, text ? [value] : [])],
    !text && ["Make it a group", () => change(place, { entries: [] })],
  ];
}

const problemSpot = (path) => element("p", { class: "problem", id: `${idOf(path)}-problem`, "data-path": JSON.stringify(path), "aria-live": "polite" });

// With `quiet`, a heading above already says what the label would.
export function field(place, declared, label, { actions = [], quiet = false } = {}) {
  const value = valueAt(place.path);
  const shape = shapeFor(value, declared);
  const draw = { record, map, list }[shape.kind];
  const own = () => (declared.kind === "any" ? conversions(place) : [shape.loose && ["Empty it", () => change(place, blank(declared))]]);
  const [tools, hidden] = [menu(label, () => [...own(), ...actions]), quiet && "visually-hidden"];
  const help = shape.help && !quiet && element("p", { class: "help" }, shape.help);
  if (draw) {
    let body = [help, draw(place, shape)];
    if (shape.kind === "record" && isNothing(value) && !quiet) body = element("details", {}, element("summary", {}, "Not stated"), body);
    body = [problemSpot(place.path), body];
    return element("fieldset", { id: idOf(place.path), class: quiet ? "part quiet" : "part" }, element("legend", { class: hidden }, label), tools, body);
  }
  const caption = element("label", { for: idOf(place.path), class: hidden }, label);
  return element("div", { class: quiet ? "field quiet" : "field" }, caption, element("div", {}, scalar(place, shape), help, problemSpot(place.path)), tools);
}

// Keys that the schema does not know are listed too, to be renamed or removed.
const strays = (place, known) =>
  keysAt(place.path).filter((key) => !known.includes(key)).map((key) => field(entryOf(place, key), ANY, textOf(key), { actions: entryActions(place, key) }));

const record = (place, { fields }) => [
  fields.map(({ key, label, shape }) => field(within(place, key, label), shape, label)),
  strays(place, fields.map(({ key }) => key)),
];

function moves(entries, at, apply) {
  const swapped = (to) => () => apply(entries.with(at, entries[to]).with(to, entries[at]), to);
  return [at > 0 && ["Move up", swapped(at - 1)], at < entries.length - 1 && ["Move down", swapped(at + 1)]];
}

export function renameEntry(place, key, then = () => {}) {
  askName({ title: `Rename ${textOf(key)}`, verb: "Rename", name: textOf(key), taken: keysAt(place.path) }, async (name, close) => {
    const reason = await rename([...place.path, key], name);
    if (reason) return reason;
    await refresh();
    close();
    then(name);
    redraw([...place.path, name]);
  });
}

function entryActions(place, key) {
  const keys = keysAt(place.path);
  const reorder = (order) => change(place, { entries: order.map((each) => [each, valueAt([...place.path, each])]) }, [...place.path, key]);
  return [["Rename", () => renameEntry(place, key)], ...moves(keys, keys.indexOf(key), reorder), ["Remove", () => change(within(place, key), null, place.path)]];
}

export function addEntry(place, value, title, then = () => {}) {
  askName({ title, verb: "Add", taken: keysAt(place.path), suggested: namesFor(place.path, true) }, (name, close) => {
    close();
    set(within(place, name), value);
    then(name);
    redraw([...place.path, name]);
  });
}

const adder = (place, click) => start.editable && element("button", { type: "button", class: "link add", "aria-label": `Add to ${place.name}`, click }, "Add");

// What is said of every entry is said once, above them.
const helpFor = (of) => of.help && element("p", { class: "help" }, of.help);

const map = (place, { of }) => [
  helpFor(of),
  keysAt(place.path).map((key) => field(entryOf(place, key), { ...of, help: "" }, textOf(key), { actions: entryActions(place, key) })),
  adder(place, () => addEntry(place, blank(of), `Add to ${place.name}`)),
];

function list(place, { of }) {
  // Read afresh for each action, since typing changes the entries without a redraw.
  const now = () => (Array.isArray(valueAt(place.path)) ? valueAt(place.path) : []);
  const places = now().map((_, at) => at);
  const reorder = (order, to) => change(place, order.map((at) => now()[at]), [...place.path, to]);
  const actions = (at) => [...moves(places, at, reorder), ["Remove", () => change(place, now().toSpliced(at, 1))]];
  return [
    helpFor(of),
    places.map((at) => field(entryOf(place, at, at + 1), { ...of, help: "" }, `${at + 1}`, { actions: actions(at) })),
    adder(place, () => change(place, [...now(), blank(of)], [...place.path, places.length])),
  ];
}
