"""The naming game of Flint Ashery, Aiello and Baronchelli (2025)."""

from simulation.core.registry import Registry
from simulation.plugins.naming_game.game import GameLength, NameShare, NamingGame, SayNames, SuccessRate
from simulation.plugins.naming_game.player import player
from simulation.plugins.naming_game.providers import Majority, TableProvider


def register(registry: Registry) -> None:
    registry.modules.add("naming_game", NamingGame)
    registry.transitions.add("say_names", SayNames)
    registry.providers.add("naming_player", player)
    registry.providers.add("table", TableProvider)
    registry.providers.add("majority", Majority)
    registry.metrics.add("game_length", GameLength)
    registry.metrics.add("success_rate", SuccessRate)
    registry.metrics.add("name_share", NameShare)
