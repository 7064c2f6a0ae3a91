// Sends a folder's PDFs one by one, so that its size is no limit and a bad file costs no other.
import { byId, element, fill, plural } from "../dom.js";
import { csrfToken, problemIn } from "../outbox.js";

const form = byId("folder");

async function send(file) {
  const body = new FormData();
  body.set("file", file, file.name);
  const response = await fetch(form.dataset.api, { method: "POST", headers: { "X-CSRFToken": csrfToken() }, body }).catch(() => null);
  if (!response) return `${file.name}: it could not be sent. Choose the folder again; no file is added twice.`;
  if (!response.ok) return (await problemIn(response)).message;
  const { removed } = await response.json();
  return removed && `${file.name}: it was removed from its paper earlier, and can be restored on that paper's page.`;
}

form.addEventListener("change", async ({ target }) => {
  const files = [...target.files].filter(({ name }) => /^[^.].*\.pdf$/i.test(name));
  const skipped = target.files.length - files.length;
  form.inert = true;
  fill(byId("refused"));
  for (const [done, file] of files.entries()) {
    fill(byId("sent"), element("progress", { max: files.length, value: done }), ` Sending ${done + 1} of ${files.length}`);
    const problem = await send(file);
    if (problem) byId("refused").append(element("p", { class: "notice error" }, problem));
  }
  fill(byId("sent"), `${plural(files.length, "PDF")} found.`, skipped > 0 && ` ${plural(skipped, "other file")} left out.`);
  form.inert = false;
  form.reset();
  htmx.trigger("#matches", "sent");
});
