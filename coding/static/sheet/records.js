// The dialog that lists a paper's roles and call sites.
import { byId, element, fill } from "../dom.js";
import { problemIn, request } from "../outbox.js";
import { api, refresh, sheet } from "./state.js";

export function startRecords(changed) {
  const dialog = byId("records-dialog");
  const error = byId("records-error");

  // New cells need the server's ids, so these changes are not kept for later: a failed one stays in its field.
  async function save(method, route, body) {
    let message = "";
    try {
      const response = await request(method, `${api}records/${route}`, body);
      if (response.status === 401) message = "Your sign-in has expired. Sign in again in another tab, then try again.";
      else if (!response.ok) message = (await problemIn(response)).message;
      else await refresh();
    } catch {
      message = "The server cannot be reached, so this is not saved yet. Try again when it is back.";
    }
    error.textContent = message;
    error.hidden = !message;
    if (!message) {
      changed();
      draw();
    } else if (!dialog.open) dialog.showModal();
    return !message;
  }

  function row(record) {
    const change = (body) => save("PATCH", `${record.id}/`, body);
    const control = (name) => `record-${record.id}-${name}`;
    const rename = ({ target }) => target.value.trim() && change({ name: target.value, was: record.name });
    return element(
      "div",
      { class: "record" },
      element("input", { id: control("name"), value: record.name, maxlength: 200, "aria-label": `Name of ${record.name}`, disabled: record.retired, change: rename }),
      !record.retired &&
        element(
          "label",
          { class: "check" },
          element("input", { id: control("primary"), type: "radio", name: record.kind, checked: record.primary, change: () => change({ primary: true }) }),
          " primary",
        ),
      !record.primary &&
        element("button", { id: control("retire"), class: "link", click: () => change({ retired: !record.retired }) }, record.retired ? "Restore" : "Retire"),
    );
  }

  function draw() {
    const focused = document.activeElement;
    for (const list of dialog.querySelectorAll("[data-records]")) {
      fill(list, sheet.records.filter(({ kind }) => kind === list.dataset.records).map(row));
    }
    const successor = byId(focused.id);
    if (successor && successor !== focused) Object.assign(successor, { value: focused.value }).focus();
  }

  for (const form of dialog.querySelectorAll("[data-add]")) {
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      if (await save("POST", "", { kind: form.dataset.add, name: form.elements.name.value })) form.reset();
    });
  }
  draw();
}
