"""The published study's figures, which the synthetic study in the demo was fitted to."""


def assert_published_figures(summary):
    def rounded(kind, *names):
        return [round(summary[kind][name]["mean"], 2) for name in names]

    items, points, roles = summary["items"], summary["decision_points"], summary["roles"]
    assert summary["papers"] == 28
    assert rounded("scopes", "system", "role", "primary_role", "call_site") == [1.52, 0.48, 0.53, 0.90]
    assert rounded("blocks", "A", "E") == [1.63, 1.46]
    assert rounded("layers", "binding", "resolution") == [1.14, 0.37]
    assert (items["CR2"]["papers_at_zero"], items["CR2"]["papers"]) == (28, 28)
    assert (roles["mean"], roles["min"], roles["max"]) == (1.5, 1, 3)
    assert (rounded("items", "DB-6"), items["DB-6"]["zeros"]) == ([0.39], 17)
    assert [round(items[key]["share_at_zero"], 2) for key in ("DR-3", "DR-5")] == [0.85, 0.93]
    assert [items[key]["twos"] for key in ("DR-3", "DR-4", "DR-5")] == [0, 0, 0]
    assert (summary["undetermined"]["below_two"], summary["undetermined"]["n"], summary["full_marks"]) == (236, 306, 0)
    assert [points[key] for key in ("total", "min", "max", "misses")] == [705, 10, 40, 0]
    assert round(points["mean"], 1) == 25.2
    assert len(points["new_axes"]) == 28 and max(points["new_axes"][15:]) < 2
    assert rounded("call_site_by_claim_type", "mechanism", "policy") == [1.00, 0.72]
    assert [summary["call_site_by_claim_type"][name]["papers"] for name in ("mechanism", "policy")] == [11, 9]
