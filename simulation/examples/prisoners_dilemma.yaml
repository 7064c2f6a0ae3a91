name: prisoners_dilemma
description: A repeated prisoner's dilemma between a player and an opponent, defined in a plugin file.

plugins: [prisoners_dilemma.py]

params:                 # each is tit_for_tat, random, always_cooperate or always_defect
  player: tit_for_tat
  opponent: random

population: {n: 2}

policy: {kind: perfect_matching}

modules:
  - kind: dilemma

providers:
  - kind: tit_for_tat
  - kind: random
  - kind: always_cooperate
  - kind: always_defect

executors:
  - kind: focal
    name: opponent
    where: agent.opponent
    options:
      provider: ${opponent}
      actions: [cooperate, defect]
  - kind: focal
    name: player
    options:
      provider: ${player}
      actions: [cooperate, defect]

metrics:
  - {kind: cooperation_rate, every: 1}
  - {kind: column_mean, name: mean_score, options: {column: agent.score}}

steps:
  - run: {ticks: 20}
