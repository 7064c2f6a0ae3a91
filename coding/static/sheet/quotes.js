// The quotes that support a score or a decision point.
import { element } from "../dom.js";
import { editable, setQuote } from "./state.js";

// evidence.js takes these over where the paper has something to read.
export const reading = { show() {}, where: ({ page }) => `p. ${page}`, quoteFor: null };

export function quoteRows(cell, quotes, changed) {
  const open = editable && !cell?.retired;
  const toggle = (quote) => () => {
    setQuote(cell, { uuid: quote.uuid, retired: !quote.retired });
    changed();
  };
  return quotes
    .filter((quote) => open || !quote.retired)
    .map((quote) =>
      element(
        "div",
        { class: quote.retired ? "quote removed" : "quote" },
        passageButton(quote),
        open && element("button", { class: "link small", click: toggle(quote) }, quote.retired ? "Restore" : "Remove"),
      ),
    );
}

export const passageButton = (passage, attributes = {}) =>
  element(
    "button",
    { class: "passage", title: passage.text, click: () => reading.show(passage), ...attributes },
    element("span", {}, element("span", { class: "where" }, reading.where(passage)), " ", passage.text),
  );
