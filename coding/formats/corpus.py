"""A coded corpus as three tables: the one shape that files, the database and the statistics share."""

from dataclasses import dataclass

import pandas as pd

from simulation.api import Instrument

CONSENSUS = "consensus"


@dataclass(frozen=True)
class Corpus:
    """Checked tables. Text is never null (blank is ""), and `item` is spelled as in the instrument.

    papers: paper, title, year (Int64), stratum, claim_type, venue, pass (Int64), order (Int64),
        excluded (bool), synthetic (bool), then any further columns as text.
    scores: paper, coder, record ("" for system items), primary (bool; False for system items), item,
        status (scored, not_applicable, unscored), score (Int64; null unless scored), note.
        Within a paper, the coder who submitted first is listed first.
    decision_points: paper, coder, record, item ("" for a miss), axis, determinability, question, levels
        (one to a line).
    notices: what the reader passed over, such as unknown columns, to be shown with any result.
    """

    instrument: Instrument
    papers: pd.DataFrame
    scores: pd.DataFrame
    decision_points: pd.DataFrame
    notices: tuple[str, ...] = ()
