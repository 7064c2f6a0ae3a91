"""A methods paragraph. Each sentence is counted from the record of what was done, never from a setting."""

import pandas as pd

from coding.analysis.coefficients import written
from coding.analysis.effects import TESTED
from coding.analysis.statistics import Statistics
from coding.analysis.summary import Summary
from coding.formats.corpus import CONSENSUS
from coding.releases.material import Material
from coding.screening.flow import Flow

_STEPS = {"title_abstract": "On title and abstract", "full_text": "At full text"}
_PURPOSES = {"pass_1": "pass-1 sample", "double_coding": "double-coded subset"}


def methods_paragraph(material: Material, statistics: Statistics, summary: Summary) -> str:
    tables, intervals = material.tables, summary["intervals"]
    sentences = [
        "These data are synthetic: the papers and scores are invented." * summary["synthetic"],
        *_flow(material.flow, tables["screening/searches.csv"]),
        *_screeners(tables["screening/decisions.csv"]),
        *_draws(tables["screening/draws.csv"], statistics.counted.papers, tables["sheets.csv"]),
        *_coding(material, statistics, summary),
        *_reliability(summary["reliability"]),
        "Means pool the scored cells, leaving out items that were not applicable, and call-site figures use each "
        f"paper's primary call site. Intervals are {intervals['level']:.0%} bootstrap intervals that resample papers "
        f"({intervals['draws']:,} draws, seed {intervals['seed']}).",
        *_experiments(material, summary),
    ]
    return " ".join(filter(None, sentences))


def _experiments(material: Material, summary: Summary) -> list[str]:
    if not material.experiments:
        return []
    completed = [each for each in material.experiments if each.about.state == "completed"]
    scripted = sum(any(effect.synthetic for effect in each.effects) for each in completed)
    verdicts = [row["verdict"] for row in summary["item_map"]]
    moved, tested = verdicts.count("moved"), sum(verdict in TESTED for verdict in verdicts)
    return [
        f"Of {_count(len(material.experiments), 'simulation experiment')}, {_were(len(completed))} completed"
        + f", {scripted:,} of them on a synthetic, scripted model" * bool(scripted)
        + ".",
        f"They gave a verdict on {tested:,} of the {_count(len(verdicts), 'item')}, of which {moved:,} moved a result "
        "(comparisons paired by seed, with Holm's correction at 0.05)." * bool(tested),
    ]


def _count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def _were(number: int, noun: str = "") -> str:
    return f"{_count(number, noun) if noun else f'{number:,}'} {'was' if number == 1 else 'were'}"


def _listed(parts: list[str]) -> str:
    parts = list(filter(None, parts))
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def _flow(flow: Flow, searches: pd.DataFrame) -> list[str]:
    sentences = []
    if flow.sources:
        days = searches.groupby("source")["searched_on"].agg(lambda given: _listed(sorted({*map(str, given)})))
        named = _listed([f"{source} ({days[source]})" for source in flow.sources])
        added = f", and {_were(flow.other)} added by hand or from a table" * bool(flow.other)
        sentences.append(f"Searches of {named} gave {_count(sum(flow.sources.values()), 'record')}{added}.")
    else:
        sentences.append(f"{_were(flow.other, 'record')} added by hand or from a table.")
    if flow.duplicates:
        sentences.append(f"{_were(flow.duplicates, 'duplicate')} removed.")
    if flow.screened:
        sentences += [
            f"Of {_count(flow.screened, 'record')} screened on title and abstract, "
            f"{_were(flow.excluded_title_abstract)} excluded.",
            f"{_were(flow.not_retrieved, 'report')} not retrieved." * bool(flow.not_retrieved),
            f"Of {_count(flow.assessed, 'report')} assessed at full text, {_were(flow.reports_excluded)} excluded"
            + (f", {later:,} of them after inclusion." if (later := sum(flow.excluded_later.values())) else "."),
        ]
    if flow.unscreened:
        later = sum(flow.unscreened_excluded.values())
        ending = f", of which {_were(later)} excluded later" * bool(later)
        sentences.append(f"{_were(flow.unscreened, 'paper')} included with no screening on record{ending}.")
    if waiting := flow.awaiting_title_abstract + flow.awaiting_full_text:
        sentences.append(f"{_were(waiting, 'record')} still awaiting a decision.")
    return [*sentences, f"The review includes {_count(flow.included, 'study', 'studies')}."]


def _screeners(decisions: pd.DataFrame) -> list[str]:
    sentences = []
    for step, opening in _STEPS.items():
        given = decisions[decisions["step"] == step]
        own, settled = given[given["basis"] == "own"], given[given["basis"] != "own"]
        verdicts = own["paper"].value_counts()
        alone = settled[~settled["paper"].isin(own["paper"])]["basis"].value_counts()
        ways = {
            "screened by two people": (verdicts == 2).sum(),
            "screened by one person": (verdicts == 1).sum(),
            "decided by an admin alone": alone.get("ruling", 0),
            "imported with a decision made elsewhere": alone.get("imported", 0),
        }
        if parts := [f"{_were(int(number), 'record')} {way}" for way, number in ways.items() if number]:
            ruled = len(settled) - int(alone.sum())
            ending = f"; an admin ruled on {ruled:,} of those screened" * bool(ruled)
            sentences.append(f"{opening}, {_listed(parts)}{ending}.")
    return sentences


def _draws(draws: pd.DataFrame, papers: pd.DataFrame, sheets: pd.DataFrame) -> list[str]:
    """A draw binds nobody, so it is set beside what was then coded, wherever the two differ."""
    coders = sheets.loc[sheets["paper"].isin(papers["paper"]) & (sheets["coder"] != CONSENSUS), "paper"].value_counts()
    done = {
        "pass_1": ("coded in pass 1", set(papers.loc[papers["pass"].isin([1]), "paper"])),
        "double_coding": ("coded by more than one coder", set(coders.index[coders > 1])),
    }
    sentences = []
    for purpose, name in _PURPOSES.items():
        if len(rows := draws[draws["purpose"] == purpose]):
            last, times = rows[rows["draw"] == rows["draw"].max()], rows["draw"].nunique()
            sentences.append(
                f"For the {name}, {_were(int(last['drawn'].sum()))} drawn from {_count(len(last), 'paper')} in "
                f"{_count(last['stratum'].nunique(), 'stratum', 'strata')} (seed {last['seed'].iloc[0]}"
                + f"; the last of {times} draws" * (times > 1)
                + ")."
            )
            drawn, (how, coded) = set(last.loc[last["drawn"], "paper"]), done[purpose]
            if drawn != coded:
                others = f"; {_were(len(coded - drawn), 'paper')} {how} without being in that draw"
                sentences.append(f"Of those drawn, {_were(len(drawn & coded))} {how}{others * bool(coded - drawn)}.")
    return sentences


def _coding(material: Material, statistics: Statistics, summary: Summary) -> list[str]:
    about, papers, sheets = material.instrument, statistics.counted.papers, material.tables["sheets.csv"]
    sheets = sheets[sheets["paper"].isin(papers["paper"])]
    own = sheets[sheets["coder"] != CONSENSUS]
    state = f"frozen on {about['frozen_on']}" if about["frozen_on"] else "a draft that had not been frozen"
    passes = [f"{n:,} in pass {number}" for number, n in papers["pass"].value_counts().sort_index().items()]
    coders = f" by {_count(own['coder'].nunique(), 'coder')}" * bool(len(own))
    sentences = [
        f"{_were(len(papers), 'paper')} coded{coders}"
        + f" ({_listed(passes)})" * bool(passes)
        + f", and scores are reported under version {about['version']} of {about['name']} "
        f"({_count(len(material.corpus.instrument.items), 'item')}, scored 0 to 2; {state}; "
        f"SHA-256 {about['sha256'][:12]}).",
        f"{_were(material.imported_sheets, 'sheet')} imported from tables, with no record here of when the coding was "
        "done or whether it was blind." * bool(material.imported_sheets),
        f"{_were(summary['uncoded'], 'included paper')} not yet coded." * bool(summary["uncoded"]),
        f"{_were(int(sheets['open'].sum()), 'sheet')} counted while open for changes." * bool(sheets["open"].any()),
        f"{_were(material.scores_to_recode, 'score')} left out because the item's meaning had since changed."
        * bool(material.scores_to_recode),
    ]
    if double := int((own["paper"].value_counts() > 1).sum()):
        waiting = summary["awaiting_adjudication"]
        ends = [
            f"the adjudicated consensus counts for {double - waiting:,}" * (double > waiting),
            f"the sheet submitted first counts for the {waiting:,} not adjudicated" * bool(waiting),
        ]
        sentences.append(f"{_were(double, 'paper')} coded by more than one coder; {_listed(ends)}.")
    if stale := material.consensus_out_of_date:
        sentences.append(f"On {_count(stale, 'paper')}, a coder submitted a sheet after the consensus was settled.")
    return sentences


def _reliability(reliability: Summary | None) -> list[str]:
    if not reliability or not reliability["overall"]["n"]:
        return ["No paper has scores from two independent coders, so reliability was not estimated."]
    overall, left_out = reliability["overall"], reliability["left_out"]

    def figure(name: str) -> str:
        if overall[name] is None:
            return "undefined"
        defined = [item[name] is not None for item in reliability["items"].values()]
        items = "items" if all(defined) else f"the {_count(sum(defined), 'item')} on which it is defined,"
        ends = {"95% interval": overall["intervals"][name], f"range over {items}": overall["item_range"][name]}
        spans = {what: " to ".join(written(name, end) for end in pair) for what, pair in ends.items() if pair}
        said = "; ".join(f"{what} {span}" for what, span in spans.items())
        return written(name, overall[name]) + f" ({said})" * bool(said)

    counts = {
        ("sheet", "left out of this as not independent"): left_out["sheets_not_independent"],
        ("model role or call site", "left out as listed by one coder only"): left_out["unmatched_records"],
    }
    return [
        f"Reliability was estimated from scores as first submitted, on {_count(reliability['papers'], 'paper')} with "
        f"independent sheets ({_count(overall['n'], 'unit')}): agreement was {figure('percent')}, Krippendorff's "
        f"ordinal alpha {figure('alpha_ordinal')} and Gwet's linear AC2 {figure('ac2_linear')}.",
        *(
            f"{_were(n, noun)} {what}.".replace("role or call sites", "roles or call sites")
            for (noun, what), n in counts.items()
            if n
        ),
        f"On {_count(reliability['unconfirmed_papers'], 'paper')}, the automatic matching of roles and call sites had "
        "not been confirmed by a person." * bool(reliability["unconfirmed_papers"]),
    ]
