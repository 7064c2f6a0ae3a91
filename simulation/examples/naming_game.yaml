name: naming_game
description: >-
  The naming game of Flint Ashery, Aiello and Baronchelli (2025), decided by what a model chose in each memory state
  in their published runs.

params:
  table: claude             # claude, llama2, llama3, llama31, or a CSV of own_history,partner_history,n_Q,n_M
  seeds_per_resample: null  # set by the bootstrap of the table
  names: [Q, M]
  memory: 5
  match: 100
  mismatch: -50
  committed: 0              # how many agents always say committed_name
  committed_name: Q
  max_rounds: 500

population: {n: 24}

policy: {kind: random_pair}  # or perfect_matching

modules:
  - kind: naming_game
    options:
      names: ${names}
      memory: ${memory}
      match: ${match}
      mismatch: ${mismatch}
      committed: ${committed}
      max_rounds: ${max_rounds}

providers:
  - kind: table
    name: player
    options:
      table: ${table}
      seeds_per_resample: ${seeds_per_resample}
  - kind: constant
    name: committed
    options:
      action: say
      args:
        name: ${committed_name}

executors:
  - kind: cohort
    name: minority
    where: agent.committed
    options: {provider: committed, actions: [say, stay_silent], transition: {kind: say_names}}
  - kind: cohort
    name: players
    options: {provider: player, actions: [say, stay_silent], transition: {kind: say_names}}

metrics:
  - {kind: run_value, name: winner, options: {column: run.winner}}
  - {kind: run_value, name: interactions, options: {column: run.interactions}}
  - {kind: column_mean, name: mean_score, options: {column: agent.score}}
  - {kind: success_rate, every: round}
  - {kind: name_share, name: share_m, options: {name: M}, every: round}

steps:
  - run: {until: run.finished}
