"""Short ways to drive a specification through the API."""

from uuid import uuid4

from coding.specifications.tree import encode
from simulation.api import read_document
from tests.cast import signed_in

SITE = ["call_sites", "decide"]
ASKING = """\
format: 2
# The author's own remark.
roles:
  agent: {model: some-model, endpoint: openai}
call_sites:
  decide:
    role: agent
    signature: {inputs: {history: past rounds}}
    binding:
      text: {ask: "So far: {{ history }}"}
      order: [{role: user, parts: [ask]}]
      history: {history: {count: 5}}
gaps:
- {item: DB-4, record: decide, question: "How many rounds?"}
- {item: CR4, record: agent, question: "What temperature?"}
"""


def api(specification, route=""):
    return f"/api/projects/{specification.project_id}/specifications/{specification.pk}/{route}"


def page(specification, route=""):
    return api(specification, route).removeprefix("/api")


def document(specification):
    specification.refresh_from_db()
    return read_document(specification.text)


def edit(member, specification, path, value, base=None, **more):
    """`value` and `base` are plain values, and None is a part that is left out."""
    nodes = {name: each if each is None else encode(each) for name, each in (("value", value), ("base", base))}
    return signed_in(member).put(api(specification, "edits/"), {"path": path, "revision": uuid4(), **nodes, **more})
