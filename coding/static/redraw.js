// Makes part of a page like a fresh copy of it, in place, so that the focus, the cursor and the scroll stay where they are.

const idsIn = (node) => (node.querySelectorAll ? [node, ...node.querySelectorAll("[id]")].map((each) => each.id).filter(Boolean) : []);

// An element is known by its id or by those inside it. One with none is looked for only up to the next that has any.
function counterpart(from, fresh) {
  const ids = new Set(idsIn(fresh));
  for (let node = from; node; node = node.nextSibling) {
    const own = idsIn(node);
    const alike = node.nodeName === fresh.nodeName && node.id === fresh.id;
    if (alike && (ids.size ? own.some((id) => ids.has(id)) : !own.length)) return node;
    if (!ids.size && (own.length || !(fresh instanceof Element))) return null;
  }
  return null;
}

// Whatever `held` accepts is left alone, and so is whether a <details> is open.
export function redraw(node, fresh, held) {
  if (!(node instanceof Element)) {
    if (node.data !== fresh.data) node.data = fresh.data;
    return;
  }
  if (held(node)) return;
  for (const name of new Set([...node.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === node.getAttribute(name)) continue;
    if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
  let next = node.firstChild;
  const removeUpTo = (end) => {
    while (next !== end) {
      const gone = next;
      next = next.nextSibling;
      gone.remove();
    }
  };
  for (const child of fresh.childNodes) {
    const found = counterpart(next, child);
    if (found) {
      removeUpTo(found);
      redraw(found, child, held);
      next = found.nextSibling;
    } else node.insertBefore(document.importNode(child, true), next);
  }
  removeUpTo(null);
  if (node.matches("input, select, textarea")) {
    for (const state of ["value", "checked"]) if (node[state] !== fresh[state]) node[state] = fresh[state];
  }
}
