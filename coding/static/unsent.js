// The notice, on every page, about work that has not reached the server.
import { byId, element, fill, plural } from "./dom.js";
import * as outbox from "./outbox.js";

const notice = byId("unsent");
let shown;

function problem(entry) {
  const conflict = Boolean(entry.problem.current);
  return element(
    "div",
    { class: "row" },
    element("span", {}, element("strong", {}, conflict ? "Conflict. " : "Not saved. "), entry.problem.message),
    element("span", {}, "Yours: ", element("a", { href: entry.page }, entry.label)),
    element("button", { click: () => outbox.sendAgain(entry) }, conflict ? "Use mine" : "Try again"),
    element("button", { click: () => outbox.discard(entry) }, conflict ? "Keep the saved one" : "Discard"),
  );
}

function draw() {
  const entries = outbox.entries();
  const problems = entries.filter((entry) => entry.problem);
  const obstacle = entries.length > problems.length && outbox.obstacle;
  // Redrawing would take the focus from a button.
  const state = JSON.stringify([problems, obstacle, obstacle && entries.length]);
  if (state === shown) return;
  shown = state;
  const refused = problems.filter((entry) => !entry.problem.current);
  const kept = `This browser is keeping ${plural(entries.length, "change")}`;
  fill(
    notice,
    obstacle === "offline" && `The server cannot be reached. ${kept} to send when it is back. You can go on working.`,
    obstacle === "busy" && `Your account is sending too many requests. ${kept} to send in a moment. You can go on working.`,
    obstacle === "signed out" && [
      `Your sign-in has expired. ${kept} to send once you `,
      element("a", { href: "/", target: "_blank" }, "sign in again"),
      ".",
    ],
    refused.length > 1 &&
      element(
        "div",
        { class: "row" },
        element("button", { click: () => refused.forEach(outbox.sendAgain) }, "Try all again"),
        element("button", { click: () => confirm(`Discard ${plural(refused.length, "change")}?`) && refused.forEach(outbox.discard) }, "Discard all"),
      ),
    problems.map(problem),
  );
  notice.hidden = !notice.hasChildNodes();
}

if (document.body.dataset.user) {
  outbox.events.addEventListener("change", draw);
  // After the page's own scripts have seen what is waiting.
  addEventListener("load", outbox.flush);
}
