name: echo_chamber_persona_form
description: Whether agents sort by stance differently when the same persona is written as prose, bullets or a table.
# Name a model with params.model and params.endpoint.
scenario: echo_chamber

axes:
  - name: persona_form
    item: B3
    key: params.persona_form
    levels: {prose: narrative, bullets: bullets, table: table}

outcomes:
  - {name: assortativity, metric: assortativity}
  - {name: post_share, metric: post_share}
