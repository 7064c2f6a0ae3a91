// The dialog that lists the gaps and submits the sheet. It asks the server only once the server has everything.
import { byId } from "../dom.js";
import * as outbox from "../outbox.js";
import { unsent } from "./state.js";

const dialog = byId("review-dialog");
let asked = false;

function check() {
  if (!dialog?.open || asked) return;
  const waiting = unsent();
  const stuck = outbox.obstacle || waiting.some((entry) => entry.problem);
  byId("gaps").textContent = waiting.length && stuck ? "Some changes are not saved yet. The notice on the sheet says why." : "Checking…";
  asked = !waiting.length;
  if (asked) htmx.trigger("#gaps", "check");
}

export function review() {
  asked = false;
  dialog.showModal();
  check();
}

export function startReview(follow) {
  outbox.events.addEventListener("change", check);
  byId("review").addEventListener("click", review);
  byId("gaps").addEventListener("htmx:sendError", () => (byId("gaps").textContent = "The server cannot be reached. Try again when it is back."));
  byId("gaps").addEventListener("click", (event) => {
    if (!event.target.search) return;
    event.preventDefault();
    dialog.close();
    follow(event.target.search);
  });
}
