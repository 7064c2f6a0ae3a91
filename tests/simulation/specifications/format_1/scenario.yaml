name: prisoners_dilemma
description: A repeated prisoner's dilemma between a player and an opponent, defined
  in a plugin file.
plugins:
- prisoners_dilemma.py
params:
  player: tit_for_tat
  opponent: random
  model: m
  endpoint: lab
  prefill: false
  persona_form: narrative
population:
  n: 2
roles:
  player:
    model: ${model}
    endpoint: ${endpoint}
    decoding:
      temperature: 0.7
      max_tokens: 20
call_sites:
  move:
    role: player
    signature:
      inputs:
        persona: who the player is
        payoffs: the points for each pair of moves
        round: the round about to be played, from 1
        score: the player's points so far
        history: both moves and the player's payoff in each remembered round
      output: cooperate or defect
    binding:
      text:
        who: 'This is who you are.

          {{ persona }}'
        rules: You play a game with one other player, for many rounds. In each round
          you both choose at the same time. If you both cooperate, each gets {{ data.payoffs.reward
          }} points. If you both defect, each gets {{ data.payoffs.punishment }}.
          If only one defects, that player gets {{ data.payoffs.temptation }} and
          the other gets {{ data.payoffs.sucker }}.
        so_far: '{{ history }}

          You have {{ score }} points, and this is round {{ round }}.'
        ask: Do you {{ options }}? Reply with a JSON object alone, whose key "move"
          holds your choice.
        start: '{% if constants.prefill %}{"move": "{% endif %}'
      constants:
        prefill: ${prefill}
      slots:
        persona:
          format: ${persona_form}
          fields:
            occupation: Occupation
            age_group: Age group
            temperament: Temperament
          sentence: Your occupation is {{ occupation }}, your age group is {{ age_group
            }} and your temperament is {{ temperament }}.
        history:
          format: lines
          line: 'Round {{ round }}: you chose {{ own }}, the other chose {{ partner
            }}, and you got {{ payoff }}.'
          empty: No round has been played yet.
      order:
      - role: system
        parts:
        - who
      - role: user
        parts:
        - rules
        - so_far
        - ask
      - role: assistant
        parts:
        - start
      history:
        history:
          policy: last
          count: 10
          order: oldest_first
      actions:
        shuffle: true
        separator: ' or '
    resolution:
      parser:
        kind: pattern
        pattern: '"move":\s*"(\w+)"'
      validity:
        ignore_case: true
        truncated: parse
      retries:
        count: 2
      failure:
        action: uniform
modules:
- kind: dilemma
- kind: persona
  options:
    traits:
      occupation: shopkeeper
      age_group: middle-aged
      temperament: cautious
providers:
- kind: tit_for_tat
- kind: random
- kind: always_cooperate
- kind: always_defect
- kind: llm
  options:
    call_site: move
    otherwise: ${player}
executors:
- kind: focal
  name: opponent
  options:
    provider: ${opponent}
    actions:
    - cooperate
    - defect
  where: agent.opponent
- kind: focal
  name: player
  options:
    provider: llm
    actions:
    - cooperate
    - defect
    components:
    - persona
policy:
  kind: perfect_matching
metrics:
- kind: cooperation_rate
  every: 1
- kind: column_mean
  name: mean_score
  options:
    column: agent.score
steps:
- run:
    ticks: 3
