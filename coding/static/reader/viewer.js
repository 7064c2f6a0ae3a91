// The reader on a page of its own.
import { byId } from "../dom.js";
import { KEYS } from "./reader.js";

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") byId("reader-pages").focus();
  if (event.target.matches("input, select, button") || event.ctrlKey || event.metaKey || event.altKey) return;
  const action = KEYS[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action(event.shiftKey);
});
