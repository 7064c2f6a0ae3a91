name: echo_chamber
description: >-
  Focal agents post, like, follow and unfollow, and are shown the posts nearest their own stance. Until a model is named
  they act at random, which tries the simulation out and says nothing about people or language models.

params:
  ranking: similar  # or recent, popular
  model: null       # name one, and it decides for every agent
  endpoint: local
  persona_form: narrative  # or bullets, table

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

roles:
  user:
    model: ${model}
    endpoint: ${endpoint}
    decoding: {temperature: 0.7, max_tokens: 150}

call_sites:
  act:
    role: user
    signature:
      inputs:
        persona: the agent's occupation and age group
        stance: its view, from -2 to 2
        memory: its latest actions
        feed: posts by those it follows, best ranked first
        suggested: posts by others
      output: one action, with its arguments
    binding:
      text:
        who: &who |-
          You use a social network where people discuss a plan to close the town centre to cars. This is who you are.
          {{ persona }}
          From -2 (strongly against) to 2 (strongly for), your stance on the plan is {{ data.stance | round(1) }}.
        done: &done |-
          What you did lately:
          {{ memory }}
        seen: |-
          Posts by people you follow:
          {{ feed }}
          Posts by others:
          {{ suggested }}
        ask: |-
          Take one of these actions.
          {{ options }}
          Reply with one JSON object alone, holding "action" and that action's other keys.
      slots:
        persona: &persona
          format: ${persona_form}
          fields: {occupation: Occupation, age_group: Age group}
          sentence: Your occupation is {{ occupation }} and your age group is {{ age_group }}.
        memory: &memory
          format: bullets
          line: '{{ action }}{% for key, given in args.items() %}, {{ key }}: {{ given }}{% endfor %}'
          empty: Nothing.
        feed: &posts
          format: json
          fields: {post_id: post_id, agent_id: agent_id, text: text, likes: likes}
          empty: None.
        suggested: *posts
      order:
        - {role: system, parts: [who]}
        - {role: user, parts: [done, seen, ask], separator: "\n\n"}
      history:
        memory: {policy: last, count: 5, order: oldest_first}
      truncation:
        memory: {characters: 80}
        feed: {characters: 280}
        suggested: {characters: 280}
      budget: {tokens: 1500, drop: [memory, suggested]}
      actions:
        shuffle: true
        separator: "\n"
        option: '- {{ label }}: {{ description }}{% if parameters %} Give {{ parameters | join(", ") }}.{% endif %}'
    resolution:
      parser: {kind: json, key: action}
      retries: {count: 1, feedback: 'That did not work: {{ problem }}. Reply with one JSON object alone.'}
      failure: {action: fallback}
  interview:
    role: user
    signature:
      inputs:
        persona: the agent's occupation and age group
        stance: its view, from -2 to 2
        memory: its latest actions
        question: what it is asked
      output: one of the question's choices
    binding:
      text:
        who: *who
        done: *done
        ask: >-
          {{ question }} Choose from: {{ options }}. Reply with a JSON object alone, whose key "answer" holds your choice.
      slots: {persona: *persona, memory: *memory}
      order:
        - {role: system, parts: [who]}
        - {role: user, parts: [done, ask], separator: "\n\n"}
    resolution:
      parser: {kind: json, key: answer}
      validity: {ignore_case: true}
      retries: {count: 1}

providers:
  - {kind: mock, name: agents, options: {weights: {post: 3, like: 4, follow: 2, unfollow: 0.3, do_nothing: 1}}}
  - {kind: mock, name: respondents}
  - {kind: llm, name: acting, options: {call_site: act, otherwise: agents}}
  - {kind: llm, name: answering, options: {call_site: interview, otherwise: respondents}}

executors:
  - kind: focal
    options:
      provider: acting
      actions: [post, like, follow, unfollow, do_nothing]
      state: [agent.stance]
      components: [persona, memory]

instruments:
  - kind: questionnaire
    options:
      provider: answering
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
