// Decision points: the axes offered after a 0 or 1, the points already logged, and the form for writing one out.
import { byId, element, fill } from "../dom.js";
import { answerOf, editable, nameOf, ownAxes, pointsOf, scoreOf, setPoint } from "./state.js";

export const AXIS_KEYS = [..."abcdef"];
export const DETERMINABILITY_KEYS = { o: "open", u: "buried", s: "supplement" };
const HINTS = { open: "stated nowhere", buried: "in the main text, easy to miss", supplement: "settled by the supplement or code" };

const same = (one, other) => one.toLowerCase() === other.toLowerCase();
// A 2 says that the answer is stated somewhere, so its decision point cannot be open.
export const canBeOpen = (cell) => !cell || answerOf(scoreOf(cell)) !== "2";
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
      element("h3", { role: "status" }, "Which choice is left open?"),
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
      : [act("Edit", () => editPoint(cell, point, changed)), act("Retire", change(point, { retired: true }))];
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
          editable && !cell?.retired && actions(point),
        ),
        !point.retired && [point.question, point.levels.length > 0 && element("div", { class: "muted" }, point.levels.join(" / "))],
      ),
    ),
  );
}

export function editPoint(cell, point, saved) {
  const form = byId("point-form");
  const { axis, question, levels, determinability } = form.elements;
  const lines = () => levels.value.split("\n").map((line) => line.trim()).filter(Boolean);
  byId("point-heading").textContent = cell ? `Decision point on ${nameOf(cell)}` : "A miss: an open choice that fits no item";
  axis.value = point.axis ?? "";
  question.value = point.question ?? "";
  levels.value = (point.levels ?? []).join("\n");
  determinability.value = point.determinability ?? usualDeterminability(cell);
  form.querySelector("[value=open]").disabled = !canBeOpen(cell);
  levels.oninput = () => levels.setCustomValidity(lines().length === 1 ? "Name two or more levels, or none." : "");
  levels.oninput();
  form.onsubmit = () => {
    const written = { name: axis.value.trim(), question: question.value.trim(), levels: lines() };
    setPoint(cell, { uuid: point.uuid, axis: written.name, question: written.question, levels: written.levels, determinability: determinability.value });
    if (![...axis.list.options].some(({ value }) => same(value, written.name))) axis.list.append(new Option("", written.name));
    // Closed first, so that what follows can take the focus.
    byId("point-dialog").close();
    saved();
  };
  byId("point-dialog").showModal();
}
