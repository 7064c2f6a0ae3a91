// What the specifications' pages share: menus, printing, a sign of life on slow buttons, and the YAML box.
import { element } from "../dom.js";

document.addEventListener("click", ({ target }) => {
  for (const open of document.querySelectorAll(".menu[open]")) if (target.closest("summary")?.parentNode !== open) open.open = false;
  if ("print" in target.dataset) print();
});
document.addEventListener("keydown", ({ key, target }) => {
  const open = key === "Escape" && target.closest(".menu[open]");
  if (open) Object.assign(open, { open: false }).firstElementChild.focus();
});

// <form data-guard> asks before its changes are left behind.
const guarded = document.querySelector("[data-guard]");
guarded?.addEventListener("input", () => (guarded.dataset.guard = "changed"));
guarded?.addEventListener("submit", () => (guarded.dataset.guard = ""));
addEventListener("beforeunload", (event) => guarded?.dataset.guard && event.preventDefault());

// <form data-wait> shows that it is at work, and is sent once.
document.addEventListener("submit", (event) => {
  if (!("wait" in event.target.dataset) || event.defaultPrevented) return;
  if (event.target.querySelector("progress")) event.preventDefault();
  else event.submitter?.after(element("progress", { "aria-label": "Working" }));
});

// <textarea data-line="12"> opens with that line selected.
const box = document.querySelector("textarea[data-line]");
if (box) {
  const lines = box.value.split("\n").slice(0, box.dataset.line);
  const end = lines.join("\n").length;
  box.focus();
  box.setSelectionRange(end - lines.at(-1).length, end);
  box.scrollTop = (lines.length - 5) * parseFloat(getComputedStyle(box).lineHeight);
}
