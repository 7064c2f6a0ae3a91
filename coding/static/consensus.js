// Ruling from the keyboard. The form works without it.
const form = document.getElementById("ruling");
const reason = document.getElementById("reason");
const here = document.querySelector("#questions [aria-current]");
const all = (selector) => [...(form?.querySelectorAll(selector) ?? [])];

here.scrollIntoView({ block: "nearest" });

function toReason() {
  reason.focus();
  reason.select();
}

// Tick the decision points of these sides, each axis once.
function tick(letters) {
  const taken = new Set();
  for (const box of all("[name=point]")) {
    const axis = box.value.slice(box.value.indexOf(":"));
    box.checked = !taken.has(axis) && letters.some((letter) => box.dataset.sides.includes(letter));
    if (box.checked) taken.add(axis);
  }
}

// A score brings the decision points of the coders who gave it. A 2 or not applicable leaves nothing open.
function answered(answer) {
  const letters = all("[data-side]").filter((side) => side.dataset.answer === answer).map((side) => side.dataset.side);
  if (letters.length) tick(letters);
  if (answer === "2" || answer === "n") for (const box of all("[name=point][value^='open:']")) box.checked = false;
}

form?.addEventListener("change", ({ target }) => target.name === "answer" && answered(target.value));

form?.addEventListener("click", ({ target }) => {
  const letter = target.closest("[data-take]")?.dataset.take;
  if (!letter) return;
  const { answer } = form.querySelector(`[data-side="${letter}"]`).dataset;
  for (const option of all("[name=answer]")) option.checked = option.value === answer;
  tick([letter]);
  toReason();
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.matches("textarea, select, input:not([type=radio], [type=checkbox])")) {
    if (key === "Escape") target.blur();
    return;
  }
  const control = all("[data-key]").find((each) => each.dataset.key === key);
  if (key === "j" || key === "k") {
    const next = key === "j" ? here.nextElementSibling : here.previousElementSibling;
    if (next?.href) next.click();
  } else if (key === "Enter" && reason && !target.matches("a, button, summary")) {
    toReason();
  } else if (control && reason) {
    control.click();
    if (control.type === "radio") toReason();
    if (control.matches("summary")) form.elements.axis.focus();
  } else return;
  event.preventDefault();
});
