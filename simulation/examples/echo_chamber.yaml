name: echo_chamber
description: >-
  Focal agents post, like, follow and unfollow, and are shown the posts nearest their own stance. The mock provider acts
  at random, so this tries the model out and says nothing about people or language models.

params:
  ranking: similar  # or recent, popular

population:
  n: 100
  columns:
    stance: {uniform: [-2, 2]}
    occupation: {choice: [teacher, nurse, farmer, engineer, shopkeeper]}
    age_group: {weighted: {young: 3, middle-aged: 4, older: 3}}

modules:
  - {kind: social_graph, options: {topology: small_world, degree: 8, directed: true}}
  - kind: feed
    options:
      ranking: ${ranking}
      influence: 0.1
  - {kind: persona, options: {columns: [agent.occupation, agent.age_group]}}
  - {kind: memory, options: {size: 5}}

providers:
  - {kind: mock, name: agents, options: {weights: {post: 3, like: 4, follow: 2, unfollow: 0.3, do_nothing: 1}}}
  - {kind: mock, name: respondents}

executors:
  - kind: focal
    options:
      provider: agents
      actions: [post, like, follow, unfollow, do_nothing]
      state: [agent.stance]
      components: [persona, memory]

instruments:
  - kind: questionnaire
    options:
      provider: respondents
      state: [agent.stance]
      components: [persona, memory]
      questions:
        - {id: heard, text: "How often do you see views unlike your own?", choices: [never, sometimes, often]}

metrics:
  - {kind: assortativity, every: 1, options: {column: agent.stance}}
  - {kind: column_mean, name: mean_stance, options: {column: agent.stance}}
  - {kind: action_share, name: post_share, options: {action: post}}

steps:
  - run: {ticks: 20}
  - questionnaire: {instrument: questionnaire, agents: {share: 0.2}}
