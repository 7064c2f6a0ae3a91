// The prompt of the call site on show, rendered by the kernel from what has been typed so far.
import { byId, element, fill } from "../dom.js";
import * as outbox from "../outbox.js";
import { draft, start, valueAt } from "./draft.js";

const PAUSE_MS = 350;
let site = null;
let timer;
let asked = 0;

function draw({ messages = [], problem = "", placeholders = [] }) {
  Object.assign(byId("preview-problem"), { textContent: problem, hidden: !problem });
  // Half a template is not valid, so the last prompt stays while the rest is typed.
  byId("preview-messages").classList.toggle("stale", Boolean(problem));
  if (problem) return;
  fill(byId("preview-messages"), messages.map(({ role, text }) => [element("h3", {}, role), element("pre", {}, text)]));
  byId("preview-note").textContent = placeholders.length ? `Names between ‹ and › stand in for ${placeholders.join(", ")}. Give values under Example.` : "";
}

async function ask() {
  const turn = ++asked;
  if (site === null) return;
  if (!valueAt(["call_sites", site, "binding", "text"])) {
    draw({});
    byId("preview-note").textContent = "It appears here once DB-1 has a text among its fields.";
    return;
  }
  const request = start.editable
    ? outbox.request("POST", `${start.api}preview/`, { call_site: site, tree: draft.tree })
    : outbox.request("GET", `${start.api}preview/?call_site=${encodeURIComponent(site)}`);
  const answer = await request
    .then(async (response) => (response.ok ? response.json() : { problem: (await outbox.problemIn(response)).message }))
    .catch(() => ({ problem: "The server cannot be reached, so this is out of date." }));
  if (turn === asked) draw(answer);
}

export function previewSoon() {
  clearTimeout(timer);
  timer = setTimeout(ask, PAUSE_MS);
}

export function showPreview(name) {
  byId("preview").hidden = name === null;
  if (name === site) return previewSoon();
  site = name;
  draw({});
  byId("preview-note").textContent = "Rendering…";
  ask();
}
