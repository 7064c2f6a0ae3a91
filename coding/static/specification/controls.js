// A control for one value. A `place` is {path, anchor, name}, and a `shape` comes from the document's schema.
import { element } from "../dom.js";
import { NOTHING, isNothing, keysAt, same, set, start, textOf, valueAt } from "./draft.js";

export const idOf = (path) => `at-${encodeURIComponent(JSON.stringify(path))}`;
const PARAMETERS = ["params"];
const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d{1,2})?$/;
export const isLiteral = (text) => NUMBER.test(text) || ["true", "false", "null"].includes(text);
const words = (node) => ({ true: "yes", false: "no" })[node.literal] ?? textOf(node).replaceAll("_", " ");
const fits = (pattern, path) => pattern.length === path.length && pattern.every((step, at) => step === "*" || step === path[at]);

// The names that may stand at this path, or as its keys, where the document lists them elsewhere.
export function namesFor(path, asKey = false) {
  const reference = start.references.find((each) => each.as_key === asKey && fits(each.used, path));
  return reference && keysAt(reference.listed.map((step, at) => (step === "*" ? path[at] : step)));
}

const parameters = () => keysAt(PARAMETERS).map((name) => `\${${textOf(name)}}`);

const takesParameters = ({ path }) => ["roles", "call_sites"].includes(path[0]);

// What the eye cannot tell from the box.
function remark(value, shape) {
  if (typeof value !== "string") return shape.kind === "any" && value ? ({ null: "not set", true: "yes or no", false: "yes or no" }[value.literal] ?? "number") : "";
  const name = value.match(/^\$\{(\w+)\}$/)?.[1];
  if (name) {
    const given = valueAt([...PARAMETERS, name]);
    return isNothing(given) ? "parameter, not set" : typeof textOf(given) === "string" ? `parameter, now ${textOf(given)}` : "parameter";
  }
  if (!value && shape.kind === "any") return "empty text";
  if (value && !value.trim()) return JSON.stringify(value);
  return shape.kind === "any" && isLiteral(value) ? "text" : "";
}

function withRemark(control, place, shape) {
  const note = element("span", { class: "remark", id: `${control.id}-remark` });
  const draw = () => (note.textContent = remark(valueAt(place.path) ?? shape.default, shape));
  control.addEventListener("input", draw);
  control.setAttribute("aria-describedby", `${note.id} ${control.id}-problem`);
  draw();
  return element("div", { class: `control ${shape.kind}` }, control, note);
}

const isEntry = (place) => place.anchor === place.path.length;

function select(place, shape, options) {
  const value = valueAt(place.path);
  const extra = [value, ...(takesParameters(place) ? parameters() : [])].filter((each, at) => !isNothing(each) && !options.some((option) => same(option, each)) && (!at || each !== value));
  const all = [...options, ...extra];
  const option = (node, label) => element("option", { value: all.indexOf(node), selected: same(node, value) }, label);
  return element(
    "select",
    { id: idOf(place.path), disabled: !start.editable, input: ({ target }) => set(place, all[target.value] ?? (isEntry(place) ? "" : null)) },
    element("option", { value: "" }, shape.default == null ? "Not stated" : `Not stated (${words(shape.default)})`),
    options.map((node) => option(node, shape.kind === "choice" ? words(node) : textOf(node))),
    extra.length > 0 && element("optgroup", { label: "Other" }, extra.map((node) => option(node, textOf(node)))),
  );
}

function box(place, shape) {
  const value = valueAt(place.path);
  // Text that only looks like a number stays text, however it is edited.
  const staysText = typeof value === "string" && isLiteral(value);
  // Such a default is shown as text, since emptying the box must mean something else.
  const preset = shape.kind === "text" && shape.default;
  const prose = shape.prose || ["title", "gaps", "notes"].includes(place.path[0]);
  function read(text) {
    if (!text && shape.kind === "any" && isEntry(place)) return value === "" ? "" : NOTHING;
    if (!text) return isEntry(place) || preset ? "" : null;
    if (shape.kind === "number") return NUMBER.test(text.trim()) ? { literal: text.trim() } : text;
    return shape.kind === "any" && !staysText && isLiteral(text) ? { literal: text } : text;
  }
  const control = element(shape.kind === "number" ? "input" : "textarea", {
    id: idOf(place.path),
    class: prose ? "prose-box" : null,
    rows: shape.kind === "number" ? null : 1,
    readonly: !start.editable,
    spellcheck: `${prose}`,
    autocomplete: "off",
    placeholder: shape.kind === "number" && shape.default && textOf(shape.default),
    input: () => set(place, read(control.value), { typed: true }),
  });
  control.value = isNothing(value) ? preset || "" : textOf(value);
  return control;
}

export function scalar(place, shape) {
  const options = shape.kind === "choice" ? shape.options : namesFor(place.path);
  return withRemark(options ? select(place, shape, options) : box(place, shape), place, shape);
}
