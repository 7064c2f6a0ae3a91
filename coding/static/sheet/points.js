// Decision points: the axes offered after a 0 or 1, the points already logged, and the form for writing one out.
import { byId, element, fill } from "../dom.js";
import { effectRows, findingTags } from "./effects.js";
import { quoteRows, reading } from "./quotes.js";
import { editable, misses, nameOf, ownAxes, pointsOf, quotesOfPoint, scoreOf, setPoint, settles } from "./state.js";

export const AXIS_KEYS = [..."abcdef"];
export const DETERMINABILITY_KEYS = { o: "open", u: "buried", s: "supplement" };
const HINTS = { open: "stated nowhere", buried: "in the main text, easy to miss", supplement: "settled by the supplement or code" };

const same = (one, other) => one.toLowerCase() === other.toLowerCase();
export const canBeOpen = (cell) => !cell || !settles(scoreOf(cell));
export const usualDeterminability = (cell) => (canBeOpen(cell) ? "open" : "buried");

// The item's usual axes, then those that this coder has added for it. There is always one to take.
export function offeredAxes({ item }) {
  const own = (ownAxes[item.key] ?? []).filter((axis) => !item.axes.some(({ name }) => same(name, axis.name)));
  const usual = item.axes.length ? item.axes : [{ name: item.title, question: item.question, levels: [] }];
  return [...usual, ...own.filter((axis) => !same(axis.name, item.title))].slice(0, AXIS_KEYS.length);
}

// An axis that the cell already has, or had, is brought up to date and not logged twice.
export function takeAxis(cell, { name, question, levels }, determinability) {
  const earlier = pointsOf(cell).find((point) => same(point.axis, name));
  setPoint(cell, earlier ? { uuid: earlier.uuid, determinability } : { axis: name, question, levels, determinability });
}

export function drawPicker(cell, determinability, press) {
  const picker = byId("picker");
  picker.hidden = !determinability;
  if (picker.hidden) return;
  const taken = (axis) => pointsOf(cell).some((point) => !point.retired && same(point.axis, axis.name));
  const button = (key, attributes, ...content) =>
    element("button", { ...attributes, click: (event) => press(key, event.shiftKey) }, element("kbd", {}, key), ...content);
  fill(
    picker,
    element(
      "div",
      { class: "row" },
      element("h3", { "aria-live": "polite" }, "Which choice is left open?"),
      Object.entries(DETERMINABILITY_KEYS).map(([key, value]) =>
        button(
          key,
          { class: "toggle", title: HINTS[value], "aria-pressed": `${value === determinability}`, disabled: value === "open" && !canBeOpen(cell) },
          ` ${value}`,
        ),
      ),
    ),
    offeredAxes(cell).map((axis, place) =>
      button(
        AXIS_KEYS[place],
        { class: "option", "aria-pressed": `${taken(axis)}` },
        element("span", { title: axis.question }, element("strong", {}, axis.name), " ", element("span", { class: "muted" }, axis.levels.join(" / ") || axis.question)),
        place === 0 && element("kbd", {}, "Enter"),
      ),
    ),
    button("w", { class: "option" }, element("span", {}, "Write your own")),
  );
}

export function drawPoints(node, cell, points, changed) {
  const act = (label, action) => element("button", { class: "link", click: action }, label);
  const change = (point, fields) => () => {
    setPoint(cell, { uuid: point.uuid, ...fields });
    changed();
  };
  const actions = (point) =>
    point.retired
      ? (canBeOpen(cell) || point.determinability !== "open") && act("Restore", change(point, {}))
      : [
          act("Edit", () => editPoint(cell, point, changed)),
          act("Retire", change(point, { retired: true })),
          reading.quoteFor && act("Quote", () => reading.quoteFor(cell, point.uuid) ?? changed()),
        ];
  fill(
    node,
    points.map((point) =>
      element(
        "div",
        { class: point.retired ? "point muted" : "point" },
        element(
          "div",
          { class: "row" },
          element("strong", {}, `◆ ${point.axis}`),
          element("span", { class: "tag" }, point.retired ? "retired" : point.determinability),
          !point.retired && findingTags(point),
          editable && !cell?.retired && actions(point),
        ),
        !point.retired && [point.question, point.levels.length > 0 && element("div", { class: "muted" }, point.levels.join(" / "))],
        !point.retired && quoteRows(cell, quotesOfPoint(point), changed),
        !point.retired && effectRows(point),
      ),
    ),
  );
}

// What was typed into a form that was then closed, by the point or cell that it was for.
const drafts = new Map();

export function editPoint(cell, point, saved) {
  const form = byId("point-form");
  const { axis, question, levels, determinability } = form.elements;
  const subject = point.uuid ?? cell?.id;
  const others = (cell ? pointsOf(cell) : misses()).filter((other) => !other.retired && other.uuid !== point.uuid);
  const written = () => ({
    axis: axis.value.trim().replace(/\s+/g, " "),
    question: question.value.trim(),
    levels: levels.value.split("\n").map((line) => line.trim()).filter(Boolean),
    determinability: determinability.value,
  });
  const check = () => {
    axis.setCustomValidity(others.some((other) => same(other.axis, written().axis)) ? "This axis is already logged here." : "");
    levels.setCustomValidity(written().levels.length === 1 ? "Name two or more levels, or none." : "");
  };
  const shown = drafts.get(subject) ?? point;
  byId("point-heading").textContent = cell ? `Decision point on ${nameOf(cell)}` : "A miss: an open choice that fits no item";
  axis.value = shown.axis ?? "";
  question.value = shown.question ?? "";
  levels.value = (shown.levels ?? []).join("\n");
  determinability.value = shown.determinability ?? usualDeterminability(cell);
  form.querySelector("[value=open]").disabled = !canBeOpen(cell);
  check();
  form.oninput = () => {
    drafts.set(subject, written());
    check();
  };
  form.onsubmit = () => {
    const fields = written();
    setPoint(cell, { uuid: point.uuid, ...fields });
    drafts.delete(subject);
    if (![...axis.list.options].some(({ value }) => same(value, fields.axis))) axis.list.append(new Option("", fields.axis));
    // Closed first, so that what follows can take the focus.
    byId("point-dialog").close();
    saved();
  };
  byId("point-dialog").showModal();
}
