format: 1
name: prisoners_dilemma
odd:
  purpose: A repeated prisoner's dilemma between a player and an opponent, defined
    in a plugin file.
  entities:
    agent:
      opponent: bool
      move: str
      history: list
      score: int
  scheduling:
    policy:
      kind: perfect_matching
    executors:
      opponent:
        kind: focal
        options:
          provider: random
          actions:
          - cooperate
          - defect
        where: agent.opponent
      player:
        kind: focal
        options:
          provider: llm
          actions:
          - cooperate
          - defect
          components:
          - persona
    steps:
    - run:
        ticks: 3
  design_concepts:
    observation:
      cooperation_rate:
        kind: cooperation_rate
        every: 1
      mean_score:
        kind: column_mean
        options:
          column: agent.score
  initialisation:
    n: 2
  input_data: []
  submodels:
    modules:
      dilemma:
        kind: dilemma
      persona:
        kind: persona
        options:
          traits:
            occupation: shopkeeper
            age_group: middle-aged
            temperament: cautious
    providers:
      tit_for_tat:
        kind: tit_for_tat
      random:
        kind: random
      always_cooperate:
        kind: always_cooperate
      always_defect:
        kind: always_defect
      llm:
        kind: llm
        options:
          call_site: move
          otherwise: tit_for_tat
roles:
  player:
    model: m
    endpoint: lab
    decoding:
      temperature: 0.7
      max_tokens: 20
      top_p: null
      top_k: null
      stop: []
      extra: {}
    precision: ''
    adaptation: ''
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
        prefill: false
      slots:
        persona:
          format: narrative
          fields:
            occupation: Occupation
            age_group: Age group
            temperament: Temperament
          sentence: Your occupation is {{ occupation }}, your age group is {{ age_group
            }} and your temperament is {{ temperament }}.
          line: null
          number: null
          empty: ''
        history:
          format: lines
          line: 'Round {{ round }}: you chose {{ own }}, the other chose {{ partner
            }}, and you got {{ payoff }}.'
          empty: No round has been played yet.
          fields: {}
          sentence: null
          number: null
      order:
      - role: system
        parts:
        - who
        separator: '

          '
      - role: user
        parts:
        - rules
        - so_far
        - ask
        separator: '

          '
      - role: assistant
        parts:
        - start
        separator: '

          '
      history:
        history:
          policy: last
          count: 10
          order: oldest_first
      actions:
        shuffle: true
        separator: ' or '
        offer: []
        labels: {}
        option: '{{ label }}'
      truncation: {}
      budget: null
    resolution:
      parser:
        kind: pattern
        pattern: '"move":\s*"(\w+)"'
        key: action
        pick: first
      validity:
        ignore_case: true
        truncated: parse
      retries:
        count: 2
        feedback: null
      failure:
        action: uniform
        option: null
    delegation: ''
    scheduling: simultaneous
measured:
  llm:
    call_site: move
    parse_failure_rate: 0.0
    decisions: 3
    calls: 3
    failure_actions: 0
    prompts_cut: 0
    unpriced_calls: 0
    concurrency: 1
    first_call: '2027-01-02T13:24:25+00:00'
    last_call: '2027-01-02T13:24:25+00:00'
    models:
      m: 3
    fingerprints:
      scripted: 3
    precisions: {}
    parse_failures: {}
    transport_retries: {}
