// Behaviour that any page can ask for with an attribute.
import "./busy.js";
import "./unsent.js";

// <form data-confirm="Question?">, or the same on one of its buttons.
document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  // <button data-copy="ID"> copies the text field with that id.
  if (target.dataset.copy) {
    const field = document.getElementById(target.dataset.copy);
    field.select();
    navigator.clipboard?.writeText(field.value).then(() => (target.textContent = "Copied"));
  }
  // <button data-open="ID"> opens the dialog with that id.
  if (target.dataset.open) document.getElementById(target.dataset.open).showModal();
  // <input type="checkbox" data-tick-all="NAME"> ticks every box of that name.
  if (target.dataset.tickAll) {
    for (const box of document.getElementsByName(target.dataset.tickAll)) box.checked = target.checked;
  }
});

// A fragment asked for after the sign-in expired must not be filled with the sign-in page.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (new URL(detail.xhr.responseURL).searchParams.has("next")) {
    detail.shouldSwap = false;
    location.reload();
  }
});

// A file chosen before htmx was listening would otherwise never get its preview.
function previewEarlyChoice() {
  const input = document.querySelector("#upload input[type=file]");
  if (input?.files.length) input.dispatchEvent(new Event("change", { bubbles: true }));
}
document.addEventListener("htmx:load", previewEarlyChoice, { once: true });
