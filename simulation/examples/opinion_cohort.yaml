name: opinion_cohort
description: >-
  Opinion dynamics on a random graph. Only agents with a stance above 0 post, so the mean drifts their way.

population:
  n: 1000
  columns:
    stance: {uniform: [-2, 2]}
    stubbornness: {uniform: [0, 1]}

modules:
  - {kind: social_graph, options: {topology: random, degree: 8}}
  - kind: opinions

providers:
  - kind: threshold
    options:
      column: agent.stance
      above: 0
      chance: 0.5
      then: {action: post_stance}
      otherwise: {action: keep_quiet}

executors:
  - kind: cohort
    options:
      provider: threshold
      state: [agent.stance]
      actions: [post_stance, keep_quiet]
      transition: {kind: opinion_dynamics, options: {rate: 0.2}}

metrics:
  - {kind: column_mean, name: mean_stance, every: 1, options: {column: agent.stance}}

steps:
  - run: {ticks: 20}
