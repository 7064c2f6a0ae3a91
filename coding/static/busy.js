// One sign, for the whole site, that the server is at work on a link, a form or an htmx request.
const DELAY = 150;
const sign = Object.assign(document.createElement("div"), { id: "busy" });
sign.setAttribute("aria-live", "polite");
document.body.append(sign);

const waits = new Set();
let leaving;

function draw() {
  const text = [...waits].some((wait) => wait.late) ? "Working…" : "";
  if (sign.textContent !== text) sign.textContent = text;
}

// Gives the function that ends the wait. Until then `form` cannot be sent again.
function begin(form) {
  const wait = { form };
  const timer = setTimeout(() => ((wait.late = true), draw()), DELAY);
  waits.add(wait);
  return () => (clearTimeout(timer), waits.delete(wait), draw());
}

// A download leaves the page where it is and fires no event, so the server changes this cookie as it starts one.
const lastDownload = () => document.cookie.match(/forkpoint_download=(\w+)/)?.[1];

function leave(form) {
  stay();
  const [end, before] = [begin(form), lastDownload()];
  const watch = setInterval(() => lastDownload() !== before && stay(), 100);
  leaving = () => (clearInterval(watch), end());
}

function stay() {
  leaving?.();
  leaving = null;
}

// These two listen on the window, so that they come after every listener that might call the navigation off.
addEventListener("click", (event) => {
  const link = event.target.closest?.("a[href]");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  const to = URL.parse(link.getAttribute("href"), location.href); // A link in a figure has no parts of its own.
  const samePage = to?.href.includes("#") && to.pathname === location.pathname && to.search === location.search;
  if (to?.origin === location.origin && !samePage && !link.hasAttribute("target") && !link.hasAttribute("download")) leave();
});

addEventListener("submit", ({ target: form, submitter, defaultPrevented }) => {
  const method = (submitter?.getAttribute("formmethod") ?? form.getAttribute("method"))?.toLowerCase();
  if (!defaultPrevented && method !== "dialog" && !form.hasAttribute("target")) leave(method === "post" ? form : null);
});

addEventListener(
  "submit",
  (event) => {
    if (![...waits].some((wait) => wait.form === event.target)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  { capture: true },
);

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  const { elt, verb, triggeringEvent } = requestConfig;
  if (elt.getAttribute("hx-trigger")?.includes("every ")) return; // Polling, which nobody is waiting on.
  xhr.addEventListener("loadend", begin(verb !== "get" && triggeringEvent?.type === "submit" ? triggeringEvent.target : null));
});

// The page stays after all: Back returned to it, loading was stopped, or it asked about unsaved work.
addEventListener("pageshow", (event) => event.persisted && stay());
addEventListener("keydown", (event) => event.key === "Escape" && stay());
globalThis.navigation?.addEventListener("navigateerror", () => {
  // This also fires for a navigation that a newer one replaces, and then `navigate` follows at once.
  const timer = setTimeout(stay);
  navigation.addEventListener("navigate", () => clearTimeout(timer), { once: true });
});
addEventListener("beforeunload", (event) => setTimeout(() => event.defaultPrevented && stay()));

// <a data-start> is a download that its page was waiting for, and has reloaded to offer.
if (performance.getEntriesByType("navigation")[0]?.type === "reload") document.querySelector("a[data-start]")?.click();
