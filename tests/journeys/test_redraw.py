import pytest
from django.templatetags.static import static

pytestmark = pytest.mark.django_db(transaction=True)

# Seeded sequences of forms, in each of which someone is typing in the field `here`.
TRY = """async (address) => {
  const { redraw } = await import(address);
  let seed = 1;
  const pick = (...options) => options[(seed = (seed * 48271) % 2147483647) % options.length];
  const filler = () => pick("", "text", "<p>A notice</p>", "<p class=a>One <b>two</b></p>", "<div></div><!---->");
  const field = (id) => pick(
    "", `<div>${filler()}<textarea id=${id}>${pick("x", "y")}</textarea></div>`,
    `<select id=${id}><option>a<option ${pick("selected", "")}>b</select>`,
    `<input type=checkbox id=${id} ${pick("checked", "")}>`);
  const form = () => new DOMParser().parseFromString(
    `<form>${field("a")}${filler()}<div>${filler()}${field("b")}` +
    `<input id=here value=typing>${filler()}</div>${field("c")}</form>`,
    "text/html").forms[0];
  const state = (each) => JSON.stringify([each.outerHTML, [...each.elements].map((one) => [one.value, one.checked])]);
  const shown = document.body.appendChild(document.importNode(form(), true)), here = shown.elements.here;
  here.focus();
  here.setSelectionRange(2, 2);
  for (let round = 0; round < 500; round++) {
    const fresh = form();
    redraw(shown, fresh, () => false);
    if (state(shown) !== state(fresh)) return `${state(shown)} is not ${state(fresh)}`;
    if (document.activeElement !== here || here.selectionStart !== 2) return `the cursor moved in round ${round}`;
  }
  here.value = "not saved yet";
  redraw(shown, form(), (node) => node === here);
  return here.value;
}"""


def test_a_redrawn_form_equals_its_fresh_copy_and_keeps_the_cursor_and_what_is_unsaved(visit, admin):
    assert visit("/", admin).evaluate(TRY, static("redraw.js")) == "not saved yet"
