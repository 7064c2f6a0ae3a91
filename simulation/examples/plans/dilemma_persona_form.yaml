name: dilemma_persona_form
description: Whether a player cooperates differently when the same persona is written as prose, bullets or a table.
# Name a model with params.model and params.endpoint.
scenario: prisoners_dilemma

axes:
  - name: persona_form
    item: B3
    key: params.persona_form
    levels: {prose: narrative, bullets: bullets, table: table}

outcomes:
  - {name: cooperation_rate, metric: cooperation_rate}
  - {name: mean_score, metric: mean_score}
