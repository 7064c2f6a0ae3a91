"""Interactions a second in a stacked sweep of the naming game on one core, against the same game in plain Mesa.

python benchmarks/naming_game.py [SEEDS]
"""

import sys
import time
from collections import Counter
from itertools import product

import mesa

from simulation.api import PUBLISHED_POLICIES, example, run_sweep
from simulation.plugins.naming_game.published import POLICY_COUNTS
from simulation.plugins.naming_game.table import read_table

MESA_SEEDS = 1_000


class Player(mesa.Agent):
    def __init__(self, model):
        super().__init__(model)
        self.memory, self.score, self.said = (), 0, None

    def speak(self):
        self.said = int(self.random.random() < self.model.chance_of_m[self.memory])

    def hear(self, name):
        self.memory = (*self.memory[-4:], (self.said, name))
        self.score += 100 if name == self.said else -50


class Game(mesa.Model):
    """A step is one random pair. It keeps no trajectory and no counts, where the sweep keeps both."""

    def __init__(self, chance_of_m, seed):
        super().__init__(seed=seed)
        self.chance_of_m, self.streak = chance_of_m, 0
        self.players = list(Player.create_agents(self, 24))

    def step(self):
        first, second = self.random.sample(self.players, 2)
        first.speak()
        second.speak()
        first.hear(second.said)
        second.hear(first.said)
        self.streak = self.streak + 1 if first.said == second.said else 0
        self.running = self.streak < 72 and self.steps < 500 * 24


def in_mesa(policy):
    table = read_table(POLICY_COUNTS, ["Q", "M"], policy)
    chances, pairs = table.probabilities()[:, 1].tolist(), list(product((0, 1), repeat=2))
    by_memory = {memory: chances[table.memory.encode(memory)] for n in range(6) for memory in product(pairs, repeat=n)}
    start, interactions, on_m = time.process_time(), 0, 0
    for seed in range(MESA_SEEDS):
        game = Game(by_memory, seed)
        game.run_model()
        interactions += game.steps
        on_m += game.streak == 72 and Counter(player.said for player in game.players).most_common(1)[0][0] == 1
    return interactions / (time.process_time() - start), on_m / MESA_SEEDS


def stacked(policy, pairing, seeds):
    scenario = example("naming_game", {"params.table": policy, "policy.kind": pairing})
    start = time.process_time()
    outcomes = run_sweep(scenario, range(seeds)).outcomes
    return outcomes["interactions"].sum() / (time.process_time() - start), (outcomes["winner"] == "M").mean()


def main(seeds):
    print(f"Million interactions a second of CPU, and P(M). {seeds:,} seeds, and {MESA_SEEDS:,} in Mesa.")
    print(f"{'policy':8} {'Mesa':>12} {'random pair':>12} {'ratio':>6} {'matching':>12}")
    for policy in PUBLISHED_POLICIES:
        found = [in_mesa(policy), stacked(policy, "random_pair", seeds), stacked(policy, "perfect_matching", seeds)]
        theirs, ours, matching = (f"{speed / 1e6:5.2f} ({on_m:.2f})" for speed, on_m in found)
        print(f"{policy:8} {theirs} {ours} {found[1][0] / found[0][0]:6.1f} {matching}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 10_000)
