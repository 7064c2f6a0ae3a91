from xml.etree import ElementTree

import pytest

from coding.analysis import figures
from coding.analysis.drawing import Subject, Text, to_svg
from coding.analysis.statistics import corpus_statistics
from tests.analysis.corpora import corpus_of, point, score


def drawings(corpus):
    statistics = corpus_statistics(corpus)
    return [
        figures.draw_heat_map(figures.heat_map_data(statistics.counted), corpus.instrument),
        figures.draw_score_bars(figures.score_bars_data(statistics.figures), corpus.instrument),
        figures.draw_saturation(statistics.points.by_paper),
    ]


def signs(drawing, key):
    (subject,) = (mark for mark in drawing.marks if isinstance(mark, Subject) and mark.key == key)
    return [mark.text for mark in subject.marks if isinstance(mark, Text)][1:]


def test_the_heat_map_gives_each_state_its_own_sign():
    values = [0, 1, 2, "not_applicable", "unscored"]
    heat_map, *_ = drawings(corpus_of("a", [score("a", f"A{n}", value) for n, value in enumerate(values, 1)]))
    assert signs(heat_map, "a")[:6] == ["0", "1", "2", "n", "?", "?"]


def test_the_heat_map_shows_the_primary_role():
    scores = [score("a", "CR1", 2, record="agent"), score("a", "CR1", 0, record="judge", primary=False)]
    assert figures.heat_map_data(corpus_statistics(corpus_of("a", scores)).counted)["CR1"].tolist() == [2]


def test_a_score_bar_states_its_mean_denominator_and_counts():
    _, bars, _ = drawings(corpus_of("abc", [score("a", "A1", 0), score("b", "A1", 2), score("c", "A1", 2)]))
    assert signs(bars, "A1") == ["1.33", "3", "1", "2"]


def test_markup_in_a_title_stays_text():
    title = '<script>"&\x0b'
    heat_map, *_ = drawings(corpus_of({"<b>": {"title": title}}, [score("<b>", "A1", 0)]))
    tree = ElementTree.fromstring(to_svg(heat_map, lambda subject: f'/?a="{subject.key}"&b'))
    assert '<b> <script>"&' in "".join(tree.itertext())


@pytest.mark.parametrize("papers", [0, 1, 300])
def test_every_figure_can_be_drawn_at_any_size(papers):
    keys = [f"p{n}" for n in range(papers)]
    for drawing in drawings(corpus_of(keys, [score(k, "A1", 1) for k in keys], [point(k, "A1", k) for k in keys])):
        assert "nan" not in to_svg(drawing).replace("provenance", "")
