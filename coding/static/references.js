// Presses the control whose aria-keyshortcuts names the key. One press a page, so that no pair is answered unseen.
let pressed = false;
addEventListener("pageshow", () => (pressed = false));

addEventListener("keydown", (event) => {
  if (pressed || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const control = document.querySelector(`[aria-keyshortcuts~="${CSS.escape(event.key)}" i]`);
  if (!control) return;
  event.preventDefault();
  pressed = true;
  control.click();
});
