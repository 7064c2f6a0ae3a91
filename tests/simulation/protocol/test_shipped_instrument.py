from collections import Counter

from simulation.api import shipped_instrument

ITEMS = {item.key: item for item in shipped_instrument().items}


def test_it_has_the_fifty_items_in_the_protocols_order():
    assert " ".join(ITEMS) == (
        "A1 A2 A3 A4 A5 A6 A7 A8 A9 B1 B2 B3 B4 B5 B6 CS1 CS2 CR1 CR2 CR3 CR4 CR5 CR6 DG1 DG2 DS-1 DS-2 "
        "DB-1 DB-2 DB-3 DB-4 DB-5 DB-6 DB-7 DR-1 DR-2 DR-3 DR-4 DR-5 DF-1 E1 E2 E3a E3b E4 E5 E6 E7a E7b E8"
    )
    assert Counter(item.scope for item in ITEMS.values()) == {"system": 29, "role": 6, "call_site": 15}


def test_blocks_and_layers_follow_the_keys():
    layers = {"DS": "signature", "DB": "binding", "DR": "resolution", "DF": "delegation"}
    for key, item in ITEMS.items():
        assert (item.block, item.layer) == (key[0], layers.get(key[:2], ""))


def test_the_minimum_disclosure_is_model_prompt_history_and_parsing():
    flagged = " ".join(key for key, item in ITEMS.items() if item.minimum_disclosure)
    assert flagged == "CR1 DB-1 DB-2 DB-3 DB-4 DB-5 DR-1 DR-2 DR-3 DR-4"


def test_not_applicable_is_allowed_only_where_the_thing_can_be_absent():
    allowed = {key for key, item in ITEMS.items() if item.not_applicable}
    assert allowed >= {"A8", "CR6", "DB-5", "DB-7", "DF-1", "DR-2", "DR-3", "DR-4"}
    assert allowed.isdisjoint({"CR1", "DB-1", "DG2", "E3a"})


def test_every_item_has_what_a_coder_needs():
    for item in ITEMS.values():
        assert item.question.endswith("?") and item.example, item.key
        assert 6 <= len(item.cues) <= 20, item.key
        assert 2 <= len(item.axes) <= 4, item.key
        assert all(axis.question.endswith("?") and len(axis.levels) >= 2 for axis in item.axes), item.key


def test_axis_names_are_unique_and_include_the_naming_games():
    axes = [(axis.name, key) for key, item in ITEMS.items() for axis in item.axes]
    assert len({name.casefold() for name, _ in axes}) == len(axes)
    assert set(axes) >= {
        ("memory format", "DB-2"),
        ("memory order", "DB-4"),
        ("score", "DB-2"),
        ("perspective", "DB-1"),
        ("pairing", "DG2"),
        ("parse failure", "DR-3"),
    }
