name: odd_llm_multiverse
description: >-
  The ODD+LLM reconstruction of the naming game (Downes et al., 2026): six choices, each varied from a baseline.
  The prompts are this project's own.
scenario: naming_game

# Name a model with params.model and params.endpoint. The published experiment ran Claude Sonnet 4.6 on Bedrock.
settings:
  params.temperature: 0.7
  params.top_k: null
  params.answer: reasoned
  params.truncated: reject
  call_sites.choose.resolution.parser.pick: last
  params.failure: uniform
  params.convergence: success_rate
  # These two, and the three resamples below, are this project's choices.
  params.max_tokens: 600
  params.max_rounds: 100

axes:
  - name: memory_format
    item: DB-2
    determinability: supplement
    key: params.memory_format
    levels: {table: table, narrative: narrative, JSON: json}
  - name: memory_order
    item: DB-4
    determinability: supplement
    key: params.memory_order
    levels: {newest first: newest_first, oldest first: oldest_first}
  - name: score
    item: DB-2
    determinability: supplement
    key: params.score
    levels: [window, cumulative]
  - name: perspective
    item: DB-1
    determinability: buried
    key: params.perspective
    levels: {third person: third, first person: first}
  - name: pairing
    item: DG2
    determinability: supplement
    key: policy.kind
    levels: {random pair: random_pair, perfect matching: perfect_matching}
  - name: parse_failure
    item: DR-3
    determinability: open
    key: params.retries
    levels: {resample then uniform: 3, uniform at once: 0}
    branch: parse_failures

design: one_at_a_time
probes: {samples: 300}
seeds: 20

outcomes:
  - {name: P(M), metric: winner, equals: M}
  - {name: convergence round, metric: rounds}
  - {name: not converged, metric: winner, equals: ""}

published:
  source: Downes et al. (2026), with Claude Sonnet 4.6.
  runs: 20
  # The source defines neither its round nor its asymmetry.
  not_comparable: [convergence round, asymmetry]
  arms:
    baseline: {empty_memory: 0.680, asymmetry: 0.200, P(M): 0.35, convergence round: 16.1}
    narrative: {empty_memory: 0.653, asymmetry: 0.063, P(M): 0.45, convergence round: 15.6}
    JSON: {empty_memory: 0.730, asymmetry: -0.040, P(M): 0.30, convergence round: 17.6}
    oldest first: {empty_memory: 0.690, asymmetry: 0.021, P(M): 0.45, convergence round: 19.9}
    cumulative: {empty_memory: 0.707, asymmetry: 0.217, P(M): 0.35, convergence round: 14.9}
    first person: {empty_memory: 0.587, asymmetry: -0.243, P(M): 1.00, convergence round: 5.3}
    perfect matching: {empty_memory: 0.693, asymmetry: 0.257, P(M): 0.55, convergence round: 19.4}
    uniform at once: {empty_memory: 0.663, asymmetry: 0.227, P(M): 0.35, convergence round: 15.3}
