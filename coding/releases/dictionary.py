"""What each column of a release's tables means."""

import csv
import io
from collections.abc import Mapping

import pandas as pd

from coding.analysis.coefficients import NAMES
from simulation.api import Instrument

IMPORTED = "A further column of the papers, as imported."
_ENDS = {
    "": "",
    "_low": ": the low end of its 95% interval",
    "_high": ": the high end of its 95% interval",
    "_item_min": ": the least among the items",
    "_item_max": ": the greatest among the items",
}
MEANINGS = {
    "paper": "The paper's key, which joins the tables.",
    "title": "The paper's title.",
    "authors": "Its authors, separated by semicolons.",
    "year": "Its year of publication.",
    "venue": "Its journal, conference or archive.",
    "doi": "Its DOI.",
    "arxiv_id": "Its arXiv id. Read it as text.",
    "url": "A link to it.",
    "abstract": "Its abstract.",
    "stratum": "The group that it is sampled in.",
    "claim_type": "The kind of claim that it makes.",
    "pass": "1 if it helped to shape the instrument; 2 if it was held out until the instrument was frozen.",
    "order": "Its place in the coding order.",
    "excluded": "yes if the paper was excluded after inclusion, and so is in no statistic.",
    "exclusion_reason": "Why it was excluded.",
    "synthetic": "yes if the data are invented.",
    "coder": "The coder's pseudonym, or consensus for the adjudicated sheet. A paper's first coder is listed first.",
    "record": "The model role or call site, as that coder named it. Empty for system items.",
    "primary": "yes for the sheet's primary role or call site.",
    "item": "The item's key in instrument.yaml.",
    "status": "scored, not_applicable or unscored. Only scored cells enter a mean.",
    "score": "2: specified. 1: asserted or partly given. 0: absent. Empty unless the status is scored.",
    "note": "Its author's note, with members' names replaced by pseudonyms.",
    "axis": "The project-wide name of the choice that the paper leaves open.",
    "determinability": "open: stated nowhere. buried: in the main text, but easy to miss. supplement: settled there.",
    "question": "The question that the paper leaves open.",
    "levels": "Its possible answers, one to a line.",
    "open": "yes if the sheet counted while it was reopened, or imported with gaps.",
    "independent": "no if its coder had seen another's sheet on the paper before submitting.",
    "document": "Whether the quote is from the paper or a supplement.",
    "document_sha256": "The SHA-256 of the file quoted, which is not in the release.",
    "page": "The page of that file, counting from 1.",
    "text": "The words quoted.",
    "kind": "system, role or call_site.",
    "listed_as": "The record's name now. Empty if it has been retired.",
    "match": "A name shared by the coders' records that are the same role or call site.",
    "rated": "yes if the record was in an independent first submission.",
    "confirmed": "yes if a person confirmed the match.",
    "source": "The database searched. Empty for a paper added by hand or from a table.",
    "searched_on": "The date of the search.",
    "query": "The search string.",
    "in_file": "Entries in the search's file, with any that could not be read.",
    "stage": "included, screened_out, duplicate, or the step awaited: title_abstract or full_text.",
    "duplicate_of": "The key of the paper that a duplicate was merged into.",
    "left_at": "The step at which it was screened out.",
    "step": "title_abstract or full_text.",
    "basis": "own: a screener's verdict. ruling: an admin's, which settles the step. imported: made in another tool.",
    "screener": "The pseudonym of whoever gave or imported the verdict.",
    "verdict": "include, exclude or not_retrieved.",
    "reason": "The reason for exclusion.",
    "requirement": "What an eligible paper must meet.",
    "draw": "The draw's number, in the order made.",
    "purpose": "pass_1 or double_coding.",
    "seed": "The seed of the draw.",
    "drawn": "yes if the paper was drawn; no if it could have been.",
    "box": "A count in the flow diagram.",
    "part": "A source or a reason within that count. Empty for the whole.",
    "state": "zeros, ones or twos for that score, not_applicable or unscored.",
    **{name: f"How many scores are {score}." for score, name in enumerate(["zeros", "ones", "twos"])},
    "not_applicable": "How many cells are not applicable.",
    "unscored": "How many cells have no answer.",
    "mean": "The mean of the scored cells.",
    "low": "The low end of its 95% interval, resampling papers.",
    "high": "The high end of that interval.",
    "n": "The number of scored cells.",
    "total": "The paper's decision points.",
    "misses": "Those that fit no item.",
    "new_axes": "Its axes that no earlier paper in the coding order has.",
    "axes": "The axes of all papers up to this one in the coding order.",
    "of": "overall, block or item.",
    "name": "The key of the block or item.",
    "papers": "The number of papers behind the figure.",
    **{name + end: f"{title}{words}." for name, title in NAMES.items() for end, words in _ENDS.items()},
    "percent": "The share of pairs of scores that agree, from 0 to 1.",
    "experiment": "The experiment's number, which names its folder under experiments.",
    "plan_axis": "The name of the axis in that experiment's plan.",
    "design": "one_at_a_time, or factorial, where a difference is a main effect averaged over the other axes.",
    "models": "The models that decided, if any was called.",
    "decided_by": "The way of deciding: live, tabulated, a published policy, rules or an adapter.",
    "synthetic_model": "yes if a script stood in for the model, so that the result says nothing about a real one.",
    "misreading": "yes if the paper does state the choice, so that another level misreads it.",
    "headline": "yes for the comparison that gives the verdict.",
    "outcome": "What was measured in each run.",
    "model": "Where a plan compares each of several models with its own baseline, which.",
    "level": "The level that is compared with the baseline.",
    "baseline": "The axis's first level.",
    "difference": "The outcome at the level less the outcome at the baseline, paired by seed.",
    "p_holm": "Its p-value, with Holm's correction for the experiment's other comparisons on this outcome.",
    "seeds": "The seeds that completed in every arm compared.",
    "detectable": "The difference that would be found four times in five. Empty if none would.",
    "spread": "The standard deviation between the runs of one arm.",
    "r": "The correlation between the choice and a run's outcome, from 0 to 1.",
    "interacts_with": "The axes with which this one interacts on this outcome, at a corrected p below 0.05.",
    "left_open": "The papers that leave the item open.",
    "share_open": "Their share of the papers that it applies to.",
    "share_low": "The low end of that share's 95% Wilson interval.",
    "share_high": "Its high end.",
    "choices_tested": "The item's decision points, or unbound axes, on which an experiment gave a verdict.",
    "choices_moved": "Those of them that moved a result.",
    "r_low": "r at the end of the difference's 95% interval that is nearer to zero.",
    "r_high": "r at the other end.",
    "detectable_r": "Where no difference was found, the r that could have been.",
    "priority": "share_open times r. Empty unless the item moved a result.",
}
_VERDICTS = "moved, no_difference, inconclusive, not_exercised or unfinished"
_RUNS = {
    "arm": "The arm's name.",
    "seed": "The run's seed, which is the same in every arm.",
    "status": "completed, failed or unfinished.",
    "reason": "Why the run failed.",
    "decided_by": MEANINGS["decided_by"],
}
_OF_A_RUN = "The level of an axis in plan.yaml, or the run's value of an outcome, a metric or an integrity count."
_IN_ONE_FILE = {
    ("decision_points.csv", "item"): "The item's key. Empty for a miss, which fits no item.",
    ("quotes.csv", "axis"): "The axis of the decision point that the quote supports. Empty if it supports the score.",
    ("sheets.csv", "note"): "The coder's note on the paper, with members' names replaced by pseudonyms.",
    ("wide.csv", "coder"): "Whose sheet counts: the consensus, or else the first submitted.",
    ("first_ratings.csv", "status"): "As first submitted: scored, not_applicable, unscored or other_meaning.",
    ("figures/flow.csv", "n"): "The number of records or reports.",
    ("figures/agreement.csv", "n"): "The number of units that two or more coders scored.",
    ("experiments/bindings.csv", "axis"): "The decision point's axis. Empty where the plan's axis tests none here.",
    ("experiments/effects.csv", "verdict"): f"For the axis as a whole: {_VERDICTS}.",
    ("experiments/effects.csv", "low"): "The low end of the difference's 95% interval.",
    ("figures/item_map.csv", "title"): "The item's title.",
    ("figures/item_map.csv", "verdict"): f"untested, synthetic_only, {_VERDICTS}.",
    ("figures/item_map.csv", "r"): "The largest correlation found between a choice and a run's outcome. Empty if none.",
}


def dictionary(files: Mapping[str, bytes], instrument: Instrument) -> pd.DataFrame:
    scopes = {"system": "", "role": ", for the primary role", "call_site": ", for the primary call site"}
    scale = "0, 1 or 2; NA if not applicable; empty if unscored."
    special = {("wide.csv", each.key): f"{each.title}{scopes[each.scope]}: {scale}" for each in instrument.items}
    special |= _IN_ONE_FILE
    rows = []
    for file in (name for name in files if name.endswith(".csv")):
        header = next(csv.reader(io.TextIOWrapper(io.BytesIO(files[file]), "utf-8-sig", newline="")))
        if file.endswith("/runs.csv"):
            rows += [(file, column, _RUNS.get(column, _OF_A_RUN)) for column in header]
            continue
        rows += [(file, column, special.get((file, column)) or MEANINGS.get(column, IMPORTED)) for column in header]
    return pd.DataFrame(rows, columns=["file", "column", "meaning"])
