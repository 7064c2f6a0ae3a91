"""Which scores a figure pools. A figure and the list of rows behind it both come from here, so they cannot differ."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from coding.analysis.counted import STATES, UNSCORED, Counted
from simulation.api import Instrument

SCOPES = {
    "system": "System items",
    "role": "Role items, all roles",
    "primary_role": "Role items, primary roles",
    "call_site": "Call-site items",
}
KINDS = ["system", "role", "call_site"]
UNDETERMINED = ("undetermined", "")
UNDETERMINED_LAYERS = ("binding", "resolution")

Pool = tuple[str, str]  # A kind of figure and its name, such as ("block", "A").
Mask = NDArray[np.bool_]  # By item, then by whether the record is primary.


def pools(instrument: Instrument, all_call_sites: bool) -> dict[Pool, Mask]:
    items = instrument.items
    keys, blocks, scopes, layers = (
        np.array([getattr(item, field) for item in items], dtype=object)[:, None]
        for field in ("key", "block", "scope", "layer")
    )
    primary = np.array([False, True])
    counted = (scopes != "call_site") | primary | all_call_sites
    chosen = {
        ("scope", "system"): scopes == "system",
        ("scope", "role"): scopes == "role",
        ("scope", "primary_role"): (scopes == "role") & primary,
        ("scope", "call_site"): scopes == "call_site",
        **{("block", block.key): blocks == block.key for block in instrument.blocks},
        **{("layer", item.layer): layers == item.layer for item in items if item.layer},
        **{("item", item.key): keys == item.key for item in items},
        **{("primary_role_item", item.key): (keys == item.key) & primary for item in items if item.scope == "role"},
        UNDETERMINED: (scopes == "call_site") & np.isin(layers, UNDETERMINED_LAYERS),
    }
    return {pool: mask & counted for pool, mask in chosen.items()}


def count_records(counted: Counted) -> NDArray[np.intp]:
    """How many records each paper (first axis) has of each of `KINDS` (second), other and primary (third)."""
    scores = counted.scores
    kind = _kinds(counted.instrument)[scores["item_at"].to_numpy()]
    places = (scores["paper_at"].to_numpy() * len(KINDS) + kind) * 2 + scores["primary"].to_numpy()
    codes, names = pd.factorize(np.asarray(scores["record"]))
    distinct = pd.unique(places * len(names) + codes) // len(names)
    records = np.bincount(distinct, minlength=len(counted.papers) * len(KINDS) * 2).reshape(-1, len(KINDS), 2)
    records[:, KINDS.index("system")] = (1, 0)  # Every paper describes one system, scored or not.
    return records


def tally(counted: Counted, records: NDArray[np.intp], masks: list[Mask]) -> NDArray[np.float64]:
    """How many scores are in each state (first axis), for each paper (second) and mask (third)."""
    scores = counted.scores
    shape = (len(STATES), len(counted.papers), len(counted.instrument.items), 2)
    places = [scores[column].to_numpy(dtype=np.intp) for column in ("state", "paper_at", "item_at", "primary")]
    cube = np.bincount(np.ravel_multi_index(places, shape), minlength=int(np.prod(shape))).reshape(shape)
    # An item with no row is unscored, just as one with an empty row is.
    cube[UNSCORED] = records[:, _kinds(counted.instrument)] - cube[:UNSCORED].sum(axis=0)
    flat = np.stack([mask.ravel() for mask in masks], axis=1)
    return cube.reshape(*shape[:2], len(flat)).astype(float) @ flat.astype(float)


def scores_in(counted: Counted, mask: Mask) -> pd.DataFrame:
    scores = counted.scores
    return scores[mask[scores["item_at"].to_numpy(), scores["primary"].to_numpy(dtype=np.intp)]]


def _kinds(instrument: Instrument) -> NDArray[np.intp]:
    return np.array([KINDS.index(item.scope) for item in instrument.items], dtype=np.intp)
