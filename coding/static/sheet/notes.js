// Notes are saved after a pause in typing, and at once on leaving the field or the page.

const PAUSE_MS = 1200;
const unsaved = new Map();
let timer;

export const typing = () => unsaved.size > 0;

export function saveNotes() {
  clearTimeout(timer);
  const saves = [...unsaved.values()];
  unsaved.clear();
  for (const save of saves) save();
}

// `saver` is asked at each keystroke, so that a note goes to the item it was typed on.
export function watchNote(field, saver, changed) {
  field.addEventListener("input", () => {
    const save = saver(field.value);
    unsaved.set(field, () => {
      save();
      changed();
    });
    clearTimeout(timer);
    timer = setTimeout(saveNotes, PAUSE_MS);
    changed();
  });
  field.addEventListener("blur", saveNotes);
}

addEventListener("pagehide", saveNotes);
document.addEventListener("visibilitychange", saveNotes);
