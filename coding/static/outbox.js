// Work on its way to the server. A write is put in the browser's storage before anything else happens, and leaves
// it only when the server has it, so it outlives a lost connection, an expired sign-in and a closed tab. Every page
// of this account shares the one store and sends from it, oldest first.
//
// An entry: {url, body, target, group, label, page, typedAt?, problem?}. `target` names the thing written. Entries of one
// `group` depend on their order, so they wait behind one that has a problem.

const PREFIX = `forkpoint:${document.body.dataset.user}:`;
const RETRY_MS = 3000;
const TYPING_MS = 1200;
const TIMEOUT_MS = 15000;

export const events = new EventTarget();
// Why nothing can be sent just now: "offline", "busy", "signed out" or null.
export let obstacle = null;
let sending = false;
let timer;

const announce = (name = "change") => events.dispatchEvent(new Event(name));
const store = ({ key, ...entry }) => localStorage.setItem(key, JSON.stringify(entry));
const stored = (key) => localStorage.getItem(key) !== null;
const keys = () => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).sort();

export const entries = () => keys().map((key) => ({ ...JSON.parse(localStorage.getItem(key)), key }));

// crypto.randomUUID exists only on HTTPS and localhost.
export const uuid = () =>
  [...crypto.getRandomValues(new Uint8Array(16))]
    .map((byte, place) => ([4, 6, 8, 10].includes(place) ? "-" : "") + byte.toString(16).padStart(2, "0"))
    .join("");

export const csrfToken = () => document.cookie.match(/(?:^|; )forkpoint_csrf=([^;]+)/)?.[1] ?? "";

export function request(method, url, body, options = {}) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrfToken() };
  return fetch(url, { method, headers, body: JSON.stringify(body), signal: AbortSignal.timeout(TIMEOUT_MS), ...options });
}

export async function problemIn(response) {
  const { current, ...errors } = await response.json().catch(() => ({ detail: `The server answered ${response.status}.` }));
  // A server error may pass, so it is tried again. It holds up no other work.
  return { message: errors.detail ?? JSON.stringify(errors), current, passing: response.status === 500 };
}

// Text is stored at every keystroke, but waits for a pause in the typing, so that the history gets whole sentences.
const beingTyped = (entry, within = TYPING_MS) => Math.abs(Date.now() - entry.typedAt) < within;

export function post(entry) {
  const last = entries().at(-1);
  // Well inside the pause, no tab can have begun to send the last one, so this one can stand in for it.
  if (last?.target === entry.target && beingTyped(last, TYPING_MS * 0.75)) {
    store({ ...entry, key: last.key, body: { ...entry.body, base: last.body.base } });
  } else {
    stopTyping();
    // Numbered after the last one waiting, so that the order does not rest on the clock.
    const number = Number(last?.key.slice(PREFIX.length).split(":")[0] ?? 0) + 1;
    store({ ...entry, key: `${PREFIX}${String(number).padStart(9, "0")}:${entry.body.revision}` });
  }
  flush();
}

function stopTyping() {
  for (const { typedAt, ...entry } of entries()) if (typedAt) store(entry);
}

export function sendAgain({ problem, ...entry }) {
  if (problem.current) entry.body.base = problem.current.revision;
  store(entry);
  flush();
}

export function discard(entry) {
  localStorage.removeItem(entry.key);
  announce("discard");
  flush();
}

function next(tried) {
  const stuck = [];
  for (const entry of entries()) {
    const replaced = stuck.find(({ target }) => target === entry.target);
    if (replaced) {
      // The earlier write never landed, so the later one takes its place and its base.
      store({ ...entry, key: replaced.key, body: { ...entry.body, base: replaced.body.base } });
      localStorage.removeItem(entry.key);
      return next(tried);
    }
    const failed = entry.problem && (!entry.problem.passing || tried.has(entry.body.revision));
    if (failed || stuck.some(({ group }) => group === entry.group)) stuck.push(entry);
    else return beingTyped(entry) ? null : entry;
  }
}

async function send(entry) {
  const response = await request("PUT", entry.url, entry.body, { keepalive: document.hidden }).catch(() => null);
  if (!response || response.status > 500 || response.status === 408) return "offline";
  if (response.status === 429) return "busy";
  if (response.status === 401) return "signed out";
  // Anything but the API's own answer, such as a proxy's sign-in page, saved nothing.
  if (response.ok && (await response.json().catch(() => ({}))).revision !== entry.body.revision) return "offline";
  const problem = response.ok ? null : await problemIn(response);
  // Another tab may have sent it meanwhile.
  if (problem && stored(entry.key)) store({ ...entry, problem });
  else localStorage.removeItem(entry.key);
  return null;
}

export async function flush() {
  announce();
  if (sending) return;
  sending = true;
  clearTimeout(timer);
  try {
    const tried = new Set();
    for (let entry = next(tried); entry; entry = obstacle ? null : next(tried)) {
      tried.add(entry.body.revision);
      obstacle = await send(entry);
      announce();
    }
  } finally {
    sending = false;
    if (keys().length) timer = setTimeout(flush, entries().some((entry) => beingTyped(entry)) ? TYPING_MS : RETRY_MS);
    else obstacle = null;
  }
}

for (const name of ["focusout", "visibilitychange"]) {
  document.addEventListener(name, () => {
    if (!entries().some((entry) => entry.typedAt)) return;
    stopTyping();
    flush();
  });
}
addEventListener("online", flush);
addEventListener("storage", () => announce());
