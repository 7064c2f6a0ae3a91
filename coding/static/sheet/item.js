// The current item: its question and anchors.
import { byId, element, fill } from "../dom.js";
import { chip } from "./list.js";
import { answerOf, editable, lackOf, scoreOf } from "./state.js";

export function drawItem(cell, message, press) {
  const { item } = cell;
  const answer = answerOf(scoreOf(cell));
  const open = editable && !cell.retired;
  const title = `${item.key} ${item.title}`;
  // Written only when it changes, since a screen reader reads it out.
  if (byId("item-title").textContent !== title) byId("item-title").textContent = title;
  byId("item-where").textContent = [cell.block, cell.owner].filter(Boolean).join(" · ");
  byId("item-question").textContent = item.question;
  byId("item-example").textContent = item.example && `Example. ${item.example}`;
  byId("item-note").readOnly = !open;

  if (cell.retired) message = `This ${item.retired ? "item" : "record"} is retired. Its score is kept, and counts in no figure.`;
  else if (lackOf(cell) === "recode") message ||= "This item's meaning changed after it was scored. The score counts once it is given again.";
  Object.assign(byId("item-notice"), { textContent: message, hidden: !message });

  const anchors = [["0", item.anchor_0], ["1", item.anchor_1], ["2", item.anchor_2]];
  if (item.not_applicable || answer === "n") anchors.push(["n", `Not applicable. ${item.not_applicable}`]);
  fill(
    byId("anchors"),
    anchors.map(([key, text]) =>
      element(
        "button",
        { class: "option", "aria-pressed": `${key === answer}`, "aria-disabled": !open && "true", click: () => press(key) },
        key === answer ? chip(key) : element("kbd", {}, key),
        element("span", {}, text),
      ),
    ),
  );
}
