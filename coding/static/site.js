// Behaviour that any page can ask for with an attribute.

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
  // <input type="checkbox" data-tick-all="NAME"> ticks every box of that name.
  if (target.dataset.tickAll) {
    for (const box of document.getElementsByName(target.dataset.tickAll)) box.checked = target.checked;
  }
});
