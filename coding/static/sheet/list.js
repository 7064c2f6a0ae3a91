// The list of items, and the progress above it.
import { byId, element, fill, plural } from "../dom.js";
import { answerOf, api, lackOf, pointsOf, scoreOf, sheet, unsent } from "./state.js";

const LACKS = { recode: "recode", point: "no point" };
const rows = new Map();

export const chip = (answer) =>
  element(
    "span",
    { class: "score", "data-answer": answer },
    answer === "n" ? "n/a" : answer || ["\u00a0", element("span", { class: "visually-hidden" }, "unscored")],
  );

export function buildList(choose) {
  rows.clear();
  fill(
    byId("cells"),
    sheet.cells.map((cell, place) => {
      const node = element("button", { class: "cell", tabindex: "-1", "data-key": cell.item.key, title: cell.item.title, click: () => choose(cell) });
      rows.set(cell.id, { node });
      return [cell.section !== sheet.cells[place - 1]?.section && element("h2", { title: cell.section }, cell.section), node];
    }),
  );
}

export function drawList(current) {
  const waiting = unsent();
  let done = 0;
  for (const cell of sheet.cells) {
    const row = rows.get(cell.id);
    const lack = lackOf(cell);
    const own = waiting.filter((entry) => entry.group === api + cell.id);
    const flag = own.some((entry) => entry.problem) ? "not saved" : LACKS[lack];
    const points = pointsOf(cell).filter((point) => !point.retired).length;
    const answer = answerOf(scoreOf(cell));
    const state = JSON.stringify([answer, flag, points, own.length > 0, cell.id === current?.id]);
    if (!lack && !cell.retired) done += 1;
    if (state === row.state) continue;
    row.state = state;
    row.node.dataset.saved = own.length === 0;
    row.node.tabIndex = cell.id === current?.id ? 0 : -1;
    row.node.setAttribute("aria-current", cell.id === current?.id);
    fill(
      row.node,
      element("span", { class: "key" }, cell.item.key),
      element("span", { class: "name" }, cell.item.title),
      flag && element("span", { class: "tag warn" }, flag),
      !flag && own.length > 0 && element("span", { class: "mark sending" }, "unsent"),
      !flag && points > 0 && element("span", { class: "mark", title: plural(points, "decision point") }, "◆".repeat(Math.min(points, 3))),
      chip(answer),
    );
  }
  const total = sheet.cells.filter((cell) => !cell.retired).length;
  Object.assign(byId("progress"), { max: total || 1, value: done });
  byId("progress-text").textContent = `${done} of ${total} done`;
}

export const reveal = (cell) => rows.get(cell.id).node.scrollIntoView({ block: "nearest" });
