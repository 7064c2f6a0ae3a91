"""The first submissions that a member may see, as `Ratings`."""

from collections import Counter

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from coding.analysis.counted import NOT_APPLICABLE, UNSCORED
from coding.analysis.matching import leader
from coding.analysis.ratings import FLAGS, OTHER_MEANING, TEXTS, Ratings
from coding.instruments.models import Item
from coding.reliability.codings import Coding, DoubleCoded, double_coded
from coding.reports.loading import sheet_rows
from coding.reports.selection import Selection
from coding.sheets.models import FirstSubmission, Sheet

_AS_NUMBERS = {
    '"scored"': "0",
    '"not_applicable"': str(NOT_APPLICABLE),
    '"unscored"': str(UNSCORED),
    "null": "0",
}


def load_ratings(selection: Selection) -> Ratings:
    """For the selection's version and papers. Its `records` also have the id of each one's first `sheet`."""
    visible = Sheet.objects.visible_to(selection.member)
    found = double_coded(visible.filter(version__number__lte=selection.version.number))
    rows: list[tuple] = []
    codings: list[Coding] = []
    row_of: dict[int, int] = {}  # By the id of a record on any sheet. A sheet's id, negated, stands for its system.
    papers = selection.papers[selection.papers.index.isin(list(found))]
    for pk, key, excluded in zip(papers.index.tolist(), papers["paper"], papers["excluded"].tolist(), strict=True):
        paper = found[pk]
        matches, settled = _match_names(paper), {key for keys in paper.settled for key in keys}
        for coding in paper.codings:
            first, at = coding.steps[0], {}
            row_of.update((-step.sheet, len(rows)) for step in coding.steps)
            shared = (excluded, first.sheet)
            rows.append((key, coding.coder, "system", "", "", "", False, first.independent, True, *shared))
            for each in coding.listed.values():
                names = (each.name, coding.names.get(each.key, ""), matches[each.key])
                if each.rated:
                    at[each.key] = len(rows)
                flags = (each.primary, each.rated, each.key in settled)
                rows.append((key, coding.coder, each.kind, *names, *flags, *shared))
            row_of.update((record, at[origin]) for record, origin in coding.keys.items() if origin in at)
            codings += [coding] * first.independent
    kinds = dict.fromkeys(TEXTS, "str") | dict.fromkeys(FLAGS, "bool") | {"sheet": "int64"}
    records = pd.DataFrame(rows, columns=list(kinds)).astype(kinds)
    states = _states(selection, codings, row_of, len(rows))
    return Ratings(selection.instrument, records, states, selection.project.synthetic)


def _match_names(paper: DoubleCoded) -> dict[int, str]:
    names: dict[int, str] = {}
    taken: Counter[tuple[str, str]] = Counter()
    # Groups with nothing rated come last, so that they take no name from one that is in the figures.
    for first, group in sorted(((leader(group), group) for group in paper.groups), key=lambda each: not each[0].rated):
        name = first.name
        while taken[first.kind, name]:
            taken[first.kind, name] += 1
            name = f"{first.name} ({taken[first.kind, name]})"
        taken[first.kind, name] = 1
        names.update((record.key, name) for record in group)
    return names


def _states(selection: Selection, codings: list[Coding], row_of: dict[int, int], records: int) -> NDArray[np.int8]:
    """Each answer comes from the first sheet on which the coder met the item with the meaning that it has now."""
    fields = ["id", "version__number", "lineage", "key", "meaning", "retired"]
    stored = Item.objects.filter(version__project=selection.project).values_list(*fields)
    items = pd.DataFrame(list(stored), columns=fields).set_index("id")
    wanted = items[(items["version__number"] == selection.version.number) & ~items["retired"].astype(bool)]
    wanted = wanted.set_index("key").loc[[item.key for item in selection.instrument.items]]
    meanings = np.append(wanted["meaning"].to_numpy(), -1)
    items["at"] = pd.Index(wanted["lineage"]).get_indexer(pd.Index(items["lineage"]))
    same = items[(items["meaning"] == meanings[items["at"]]) & ~items["retired"].astype(bool)]
    has = np.zeros((max(version.number for version in selection.versions) + 1, len(meanings)), dtype=bool)
    has[same["version__number"], same["at"]] = True

    sheets, new, blind, earliest = [], [], [], []
    for coding in codings:
        met = has[0]
        for step in coding.steps:
            sheets.append(step.sheet)
            new.append(has[step.version] & ~met)
            blind.append(step.independent)
            earliest.append(step is coding.steps[0])
            met = met | has[step.version]

    states = np.full((records, len(wanted)), UNSCORED, dtype=np.int8)
    if not sheets:
        return states
    sheet, record, item, meaning, state = _first_scores(sheets)
    step_at = pd.Index(sheets).get_indexer(pd.Index(sheet))
    row = pd.Series(row_of).reindex(np.where(record, record, -sheet), fill_value=-1).to_numpy()
    item = items["at"].to_numpy()[items.index.get_indexer(pd.Index(item))]
    answered = (row >= 0) & (item >= 0) & (state != UNSCORED)
    met_here = np.array(new)[step_at, item]
    given = answered & (met_here | np.array(earliest)[step_at])
    states[row[given], item[given]] = OTHER_MEANING
    counts = answered & met_here & np.array(blind)[step_at] & (meaning == meanings[item])
    states[row[counts], item[counts]] = state[counts]
    return states


def _first_scores(sheets: list[int]) -> list[NDArray[np.int64]]:
    """Sheet, record (0 for none), item, meaning and state. Read as one text of numbers, which spares a list a score."""
    rows = sheet_rows(FirstSubmission, "sheet_id, jsonb_array_length(scores), scores::text", sheets, "scores <> '[]'")
    text = ",".join(row[2] for row in rows).translate({ord("["): None, ord("]"): None})
    for word, number in _AS_NUMBERS.items():
        text = text.replace(word, number)
    record, item, meaning, status, value = np.fromstring(text, dtype=np.int64, sep=",").reshape(-1, 5).T
    sheet = np.repeat(np.array([row[0] for row in rows], dtype=np.int64), [row[1] for row in rows])
    return [sheet, record, item, meaning, status + value]
