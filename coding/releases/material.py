from dataclasses import dataclass
from typing import Any

import pandas as pd

from coding.formats.corpus import Corpus
from coding.releases.experiments import Released
from coding.screening.flow import Flow


@dataclass(frozen=True)
class Material:
    """What a release is made of. Every name in it is already a pseudonym."""

    project: str
    note: str
    instrument: dict[str, Any]  # Its name, version, frozen_on and sha256.
    corpus: Corpus
    tables: dict[str, pd.DataFrame]  # Those besides the corpus's own, by path.
    flow: Flow
    experiments: list[Released]
    scores_to_recode: int
    imported_sheets: int
    consensus_out_of_date: int
    texts_with_names_replaced: int
