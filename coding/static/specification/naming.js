// The dialog that asks for a name.
import { byId, element, fill } from "../dom.js";

const dialog = byId("naming");
const input = byId("naming-name");
let act;

// `attempt` is given the name, and answers with a reason where it cannot be used.
export function askName({ title, verb, name = "", taken, suggested = [] }, attempt) {
  byId("naming-title").textContent = title;
  byId("naming-go").textContent = verb;
  byId("naming-problem").textContent = "";
  const free = suggested.filter((each) => !taken.includes(each));
  fill(byId("naming-names"), free.map((value) => element("option", { value })));
  input.value = name || (free[0] ?? "");
  act = (given) => (given === name ? dialog.close() : taken.includes(given) ? `“${given}” is already there.` : attempt(given, () => dialog.close()));
  dialog.showModal();
  input.select();
}

byId("naming-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (byId("naming-go").disabled) return;
  byId("naming-go").disabled = true;
  const name = input.value.trim();
  byId("naming-problem").textContent = (name ? await act(name) : "Give a name.") ?? "";
  byId("naming-go").disabled = false;
});
