// What the experiments found about a decision point. The server has put it into words.
import { element } from "../dom.js";
import { findings } from "./state.js";

export function findingTags(point) {
  const found = findings[point.uuid];
  const tag = (tone, text) => element("span", { class: `tag ${tone}` }, text);
  if (!found) return tag("", "Untested");
  return [tag(found.tone, found.label), found.synthetic && tag("warn", "synthetic model"), found.experiments_disagree && tag("warn", "experiments disagree")];
}

export function effectRows(point) {
  const found = findings[point.uuid];
  return (found?.effects ?? []).map((effect, place) =>
    element(
      "div",
      { class: "effect" },
      (place > 0 || found.verdict === "synthetic_only") && element("strong", {}, `${effect.label}. `),
      effect.sentence,
      element(
        "div",
        { class: "muted small" },
        element("a", { href: effect.url, title: effect.name }, `Experiment ${effect.experiment}`),
        effect.basis && ` · ${effect.basis}`,
        effect.notes.map((note) => element("div", {}, note)),
      ),
    ),
  );
}
