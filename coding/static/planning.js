// Saves the planner's fields as they are edited, and redraws it from the server's answer. One request is out at a time.
import { redraw } from "./redraw.js";

const TYPING = 300;
const POLLING = 600;
const RETRYING = 3000;
const editor = document.getElementById("editor");
const byId = (id) => document.getElementById(id);

// By field: what the server last showed, and what has been typed since. An edit is saved only over the value it saw.
const shown = new Map();
const typed = new Map();
const actions = [];
let timer, busy, leaving;

const pending = () => typed.size > 0 || actions.length > 0;

function noteShown() {
  for (const field of editor.querySelectorAll("[name]:not(button)")) {
    if (!typed.has(field.name) && (field.type !== "radio" || field.checked)) shown.set(field.name, field.value);
  }
}

function schedule(delay) {
  clearTimeout(timer);
  if (pending()) {
    byId("saved").textContent = "Saving…";
    byId("go").disabled = true;
  }
  if (pending() || "checking" in byId("planner").dataset) timer = setTimeout(send, delay);
}

async function send() {
  if (busy) return;
  busy = true;
  const edits = [...typed].map(([field, now]) => [field, shown.get(field) ?? "", now]);
  const action = actions[0] ?? "";
  let delay = POLLING;
  try {
    const body = new URLSearchParams({ edits: JSON.stringify(edits), action });
    body.set("csrfmiddlewaretoken", byId("launching").elements.csrfmiddlewaretoken.value);
    const response = await fetch(editor.dataset.edit, { method: "POST", body });
    const text = await response.text();
    if (response.ok && !response.redirected) {
      for (const [field, , now] of edits) {
        shown.set(field, now);
        if (typed.get(field) === now) typed.delete(field);
      }
      if (action) actions.shift();
      draw(text, action);
      if (pending()) delay = actions.length ? 0 : TYPING;
    } else {
      // A refused action would be refused again. What was typed stays, to be mended or copied.
      if (action && response.status === 400) actions.shift();
      delay = RETRYING;
      fail(refusal(response, text));
    }
  } catch {
    delay = RETRYING;
    fail("The server cannot be reached. Keep this page open, and your changes will be saved when it is back.");
  }
  busy = false;
  schedule(delay);
  if (!byId("unsaved").hidden) byId("saved").textContent = "Not saved";
}

function refusal(response, text) {
  if (response.headers.get("Content-Type")?.startsWith("text/plain")) return `Not saved. ${text}`;
  if (response.status === 413) return "Not saved. What was typed is too long, so shorten it.";
  if (response.status === 429) return "Not saved yet, as your account is sending too many requests. It will be tried again.";
  if (response.status === 404) return "Not saved. This draft has been discarded, or is no longer open to you.";
  if (response.redirected || response.status === 403) return "Not saved. Sign in again in another tab, and keep this one open.";
  return "Not saved, because of a fault on the server. Keep this page open, and it will be tried again.";
}

function fail(message) {
  if (byId("unsaved").textContent !== message) byId("unsaved").textContent = message;
  byId("unsaved").hidden = false;
}

function draw(html, action) {
  const answer = new DOMParser().parseFromString(html, "text/html");
  const before = new Set([...editor.querySelectorAll("[name]")].map((field) => field.id));
  const waiting = (node) => typed.has(node.name) || actions.some((each) => each.endsWith(`tick ${node.dataset?.point}`));
  redraw(byId("planner"), answer.getElementById("planner"), waiting);
  byId("unsaved").hidden = true;
  byId("alerts").append(...answer.querySelectorAll(".clash"));
  noteShown();
  if (action.startsWith("add ")) {
    [...editor.querySelectorAll("[name]:not([type=radio])")].find((field) => !before.has(field.id))?.focus();
  }
}

function act(action) {
  actions.push(action);
  schedule(0);
}

editor.addEventListener("input", ({ target }) => {
  if (target.dataset.point) return act(`${target.checked ? "tick" : "untick"} ${target.dataset.point}`);
  typed.set(target.name, target.value);
  schedule(target.matches("select, [type=radio]") ? 0 : TYPING);
});

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.dataset.action) act(target.dataset.action);
  if ("mend" in target.dataset) {
    event.preventDefault();
    const field = byId(target.hash.slice(1));
    field?.closest("details")?.setAttribute("open", "");
    field?.focus();
  }
  const clash = target.dataset.clash && target.closest(".clash");
  if (clash && target.dataset.clash === "mine") {
    shown.set(clash.dataset.field, clash.dataset.stored);
    typed.set(clash.dataset.field, clash.querySelector("textarea").value);
    schedule(0);
  }
  if (clash) clash.remove();
});

// Another tab, or the page of prices, may have changed what this one shows.
addEventListener("focus", () => leaving || send());
addEventListener("submit", (event) => (leaving = !event.defaultPrevented));
addEventListener("beforeunload", (event) => {
  if (!leaving && (pending() || document.querySelector(".clash"))) event.preventDefault();
});

// A field may have been edited before this script arrived.
for (const field of editor.querySelectorAll("[name]:not(button)")) {
  const served = field.matches("select")
    ? ([...field.options].find((option) => option.defaultSelected) ?? field.options[0]).value
    : field.defaultValue;
  if (field.type !== "radio" || field.defaultChecked) shown.set(field.name, served);
  if (field.type === "radio" ? field.checked && !field.defaultChecked : field.value !== served) typed.set(field.name, field.value);
}
for (const box of editor.querySelectorAll("[data-point]")) {
  if (box.checked !== box.defaultChecked) actions.push(`${box.checked ? "tick" : "untick"} ${box.dataset.point}`);
}
schedule(pending() ? 0 : POLLING);
