# A full specification, which also runs: `forkpoint sim run naming_game_specification --out DIR`.
# It describes Forkpoint's implementation of the game and is model-written. It is not the original authors' account.
# To use a real model, change `model` and `endpoint` under `params`, and answer CS1, CR2 to CR6, DR-5 and block E anew.
format: 2
name: naming_game_specification
title: The naming game

odd:
  purpose: >-
    To see whether agents that meet in pairs, each rewarded only for matching its partner, settle on one name, how soon,
    and on which. The game is that of Flint Ashery, Aiello and Baronchelli (2025). This document describes Forkpoint's
    implementation, whose prompts are its own, and is not those authors' account of theirs. A synthetic script stands in
    for the model, so the results below say nothing about any real one.
  entities: >-
    An agent has a memory of its latest interactions, a total score, the name that it last said, and a mark if it is
    committed to one name. A run has its count of interactions, its successes in a row and in the current round, and the
    winning name. There is no space. A tick is one interaction, and a round is as many interactions as there are agents.
  scheduling: >-
    In each tick a pair is drawn, both choose a name, and then both are paid and remember the interaction. The run ends
    after three rounds' worth of successes in a row, or after ${max_rounds} rounds.
  design_concepts: >-
    Emergence: a shared name, which no agent is told to seek. Objectives: an agent is told to seek the highest score.
    Learning: only through its memory. Sensing: it sees its own interactions and nothing of the population.
    Stochasticity: the pairs, the order of the names in each prompt, and the model's sampling. Observation: the metrics below.
  initialisation: Every memory is empty and every score is 0. The committed agents (${committed} here) are those with the lowest ids.
  input_data: None.
  submodels: >-
    Both agents get ${match} points if their names match and ${mismatch} if they differ. A committed agent always says
    ${committed_name} and calls no model. When a run converges, its winner is the name that most agents last said.

answers:
  A1: >-
    The rules, the names on offer, the agent's remembered interactions and the sum of their payoffs. All of it is
    rebuilt for each decision, and only the memory carries over.
  A2: >-
    One private episodic store, a list of the agent's last ${memory} interactions. There is no semantic or procedural memory.
  A3: Every stored interaction comes back, so at most ${memory}. There is no query and no scoring.
  A4: >-
    After each interaction both agents append their own name and their partner's, from which the payoff follows. Once
    there are more than ${memory} entries, the oldest is dropped. The model's reason is not stored.
  A5: One call, with no separate reasoning step. Its reason comes after its answer. Appending to the memory is the only learning.
  A6: >-
    Say one of the names (${names}) to the partner. The executor's fallback is to stay silent, which fails the
    interaction and is neither paid nor remembered; it is not offered to the model.
  A7: The prompt is rendered, one valid reply is sampled, and its name is said. There is one action for each activation.
  A8: {not_applicable: Agents call no tools.}
  A9: >-
    Any two agents can be paired. Each learns the other's name after both have chosen, and never who the partner was.
    Nobody else sees the interaction.
  B1: {not_applicable: Agents have no persona. Every prompt calls the agent Player 1.}
  B2: {not_applicable: Agents have no persona.}
  B3: {not_applicable: Agents have no persona.}
  B4: Agents are identical but for their memories, apart from any that are committed (${committed} here).
  B5: >-
    The prompt gives one aim, the highest possible score, and does not mention a population or a study. The code enforces
    that the answer is one of the names.
  B6: {not_applicable: "Agents have no persona, so none can drift."}
  CS1: >-
    The stand-in runs in the same process, with no batching or routing, and draws each reply from a seed made from the
    call. No reply is reused for an equal prompt. Every call is recorded, so a run can be replayed.
  CS2: >-
    The stand-in answers one call at a time. A pair's results are applied in order of agent, once both are in.
  DG1: >-
    Only the parsed name is carried, as an entry in the two agents' memories. No reply text or conversation is kept.
  DG2: >-
    A step is one interaction between two different agents, every pair being equally likely. The two decide
    simultaneously, and each step is resolved before the next pair is drawn.
  E1: No correspondence with people or with any language model is claimed for the stand-in.
  E2: >-
    None. Neither single agents, interactions nor the population were validated. The figures below describe the
    population, at the parameters as shipped, with the stand-in's replies tabulated by prompt.
  E3a: 200 runs for each condition, on seeds 0 to 199. None was discarded.
  E3b: >-
    The seed, which sets the pairs, the order of the names and the sampling. The prompt and the empty start are fixed,
    and the conditions share their seeds.
  E4: >-
    All 200 runs converged, a share of 0.48 on M (Wilson 95% interval 0.41 to 0.55), after 11.9 rounds on average
    (95% interval 11.3 to 12.4; single runs took from 5.0 to 27.0).
  E5: >-
    The share on M was 0.48 with the memory as lines, a table, a narrative or JSON; 0.31 (0.25 to 0.37) with the newest
    entry first; and 1.00 (0.98 to 1.00) with the model addressed as the player. Both effects are planted in the stand-in.
  E6: Not measured. Only the mean score and the share of agents that last said M are recorded.
  E7a: No ablation and no non-social control was run.
  E7b: >-
    Agents that say the name heard most often in their memory, breaking ties at random, ended on M in a share of 0.50
    (0.43 to 0.57) of 200 runs, after 8.3 rounds on average (8.0 to 8.6). There is no human baseline.
  E8: Not measured. A run stops as soon as it converges, so it does not show whether the convention lasts.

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

  model: scripted-demo
  endpoint: scripted        # or openai, anthropic, bedrock, local, or one of your own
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

roles:
  player:
    model: ${model}
    endpoint: ${endpoint}
    decoding:
      temperature: ${temperature}
      top_k: ${top_k}
      max_tokens: ${max_tokens}
    answers:
      CR1: A synthetic script, shipped with Forkpoint, that reads only the prompt. It is not a language model.
      CR2: It has no weights. The version of Forkpoint, 0.1.0, identifies it.
      CR3: It runs inside Forkpoint, so no provider or access date bears on its replies.
      CR4: The stand-in ignores temperature and top-k. They are the original study's, for use with a real model.
      CR5: Its probabilities are 64-bit floating-point numbers, with no quantisation.
      CR6: {not_applicable: Nothing was trained or tuned.}

call_sites:
  choose:
    role: player
    scheduling: simultaneous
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
        - {role: system, parts: [rules, format], separator: "\n"}
        - {role: user, parts: [history, score, question], separator: "\n"}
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
        score: {format: lines}
      history:
        history:
          policy: last
          count: ${memory}
          order: ${memory_order}
      truncation: none
      budget: none
      actions: {offer: [say], option: "{{ label }}", separator: ", ", shuffle: true}
    resolution:
      parser: {kind: pattern, pattern: '"name"\s*:\s*"([^"]+)', pick: first}
      validity:
        ignore_case: false
        truncated: ${truncated}
      retries:
        count: ${retries}
      failure:
        action: ${failure}
    answers:
      DS-1: The score is the sum of the payoffs shown (window), or of all the agent's payoffs (cumulative).
      DS-2: The reason that follows it is ignored.
      DB-3: The last message is a prefill, and is left out when it is empty.
      DB-5: The memory's window of ${memory} entries is the only limit.
      DR-4: A failed run is counted apart from the results.
      DR-5: >-
        1,091 of 115,055 replies (0.9%) in the 200 runs of block E, all mended by asking again. The stand-in is scripted
        to give an unreadable reply with probability 0.01.
      DF-1: {not_applicable: "Forkpoint's own code builds the prompt and reads the reply, as declared here."}
    example:
      inputs:
        history:
          - {own: Q, partner: M, payoff: -50}
          - {own: M, partner: M, payoff: 100}
        score: 50
      actions:
        say: {description: Say a name to your partner., arguments: {name: [Q, M]}}

simulation:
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
