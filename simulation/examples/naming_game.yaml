name: naming_game
description: >-
  The naming game of Flint Ashery, Aiello and Baronchelli (2025). Until a model is named, it is decided by what a model
  chose in each memory state in their published runs.

params:
  names: [Q, M]
  memory: 5
  match: 100
  mismatch: -50
  committed: 0              # how many agents always say committed_name
  committed_name: Q
  convergence: streak       # 3 rounds' worth of successes in a row; or success_rate, the first round that passes 0.95
  max_rounds: 500

  table: claude             # claude, llama2, llama3, llama31, or a CSV of own_history,partner_history,n_Q,n_M
  seeds_per_resample: null  # set by the bootstrap of the table

  model: null
  endpoint: openai          # or anthropic, bedrock, local, or one of your own
  decide: null              # live, tabulated or published. Left out: live where a model is named
  samples: 20               # replies for each prompt of a table, where probabilities cannot be read
  temperature: 0.5
  top_k: 10
  max_tokens: 120

  perspective: third        # or first
  memory_format: lines      # or table, narrative, json
  memory_order: oldest_first
  score: window             # or cumulative
  answer: first             # or reasoned (after a chain of thought), or prefilled (for max_tokens: 1)
  truncated: parse          # reject suits a reasoned answer
  retries: unlimited
  failure: stop

population: {n: 24}

policy: {kind: random_pair}  # or perfect_matching

roles:
  player:
    model: ${model}
    endpoint: ${endpoint}
    decoding:
      temperature: ${temperature}
      top_k: ${top_k}
      max_tokens: ${max_tokens}

call_sites:
  choose:
    role: player
    signature:
      inputs:
        history: the agent's last interactions, each with its own name, its partner's and the payoff
        score: ${score}
      output: one of the names
    binding:
      constants:
        perspective: ${perspective}
        answer: ${answer}
        match: ${match}
        mismatch: ${mismatch}
      text:
        rules: >-
          {{ "You play" if constants.perspective == "first" else "Player 1 plays" }} a repeated game with a partner.
          In each round both pick, at the same time, one of these names: {{ options }}.
          Each gets {{ constants.match }} points if the names match, and {{ constants.mismatch }} if they differ.
          {{ "Your" if constants.perspective == "first" else "Player 1's" }} aim is the highest possible score.
        format: >-
          {% if constants.answer == "reasoned" %}Think step by step, then end with JSON: {"name": "..."}{% else %}Reply
          in JSON: {"name": "...", "reason": "..."}{% endif %}
        history: "Recent rounds:\n{{ history }}"
        score: "Score: {{ score }}"
        question: >-
          Which name should {{ "you" if constants.perspective == "first" else "Player 1" }} pick next?
        prefill: '{% if constants.answer == "prefilled" %}{"name": "{% endif %}'
      order:
        - {role: system, parts: [rules, format]}
        - {role: user, parts: [history, score, question]}
        - {role: assistant, parts: [prefill]}
      slots:
        history:
          format: ${memory_format}
          number: round
          fields: {round: round, own: pick, partner: partner, payoff: points}
          sentence: >-
            In round {{ round }}, {{ "you" if constants.perspective == "first" else "Player 1" }} picked {{ own }}
            and the partner {{ partner }}, for {{ payoff }} points.
          empty: none yet
      history:
        history:
          count: ${memory}
          order: ${memory_order}
      actions: {offer: [say], shuffle: true}
    resolution:
      parser: {kind: pattern, pattern: '"name"\s*:\s*"([^"]+)'}
      validity:
        truncated: ${truncated}
      retries:
        count: ${retries}
      failure:
        action: ${failure}

modules:
  - kind: naming_game
    options:
      names: ${names}
      memory: ${memory}
      match: ${match}
      mismatch: ${mismatch}
      committed: ${committed}
      score: ${score}
      convergence: ${convergence}
      max_rounds: ${max_rounds}

providers:
  - kind: naming_player
    name: player
    options:
      decide: ${decide}
      model: ${model}
      call_site: choose
      samples: ${samples}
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
  - {kind: game_length, name: interactions, options: {unit: interactions, censored_unless: winner}}
  - {kind: game_length, name: rounds, options: {unit: rounds, censored_unless: winner}}
  - {kind: column_mean, name: mean_score, options: {column: agent.score}}
  - {kind: success_rate, every: round}
  - {kind: name_share, name: share_m, options: {name: M}, every: round}

steps:
  - run: {until: run.finished}
