name: ODD+LLM
description: |-
  For every item ask: from this paper and what is published with it (supplement, code, data), can you determine this? Score what is disclosed, not whether it was a good choice. 2: an independent implementer would not have to guess. 1: asserted or partly given. 0: absent. "Not applicable" needs evidence that the thing does not exist in this system; silence is a 0.
  The item list follows ODD+LLM (Downes et al., 2026), which extends the ODD protocol (Grimm et al. 2006, 2010, 2020). The wording, the split of A5 and A6, and the numbers of the A, B and most E items are Forkpoint's own, not the authors' codebook. All examples are invented.
blocks:
- key: A
  title: Cognitive architecture
- key: B
  title: Identity
- key: C
  title: Inference configuration
- key: D
  title: Behavioural submodels
- key: E
  title: Validation

items:
- key: A1
  block: A
  title: Working memory
  question: Can you determine what an agent holds in mind in each decision cycle?
  anchor_0: Nothing says what an agent has to hand when it decides.
  anchor_1: A short-term memory, scratchpad or "current context" is named, or only some of its contents
    are listed.
  anchor_2: 'Everything held is listed, with what carries over to the next cycle and what is cleared.
    "Nothing is kept between cycles" is a 2. In CoALA''s sense working memory lasts across calls: it is
    not the context window, so a window size alone is no answer.'
  example: |-
    Scores 1: "Agents keep a short-term memory of the situation."
    Scores 2: "An agent holds its goal, its location and the last three observations; the goal persists and the rest is replaced each step."
  cues: [working memory, short-term memory, scratchpad, current state, internal state, current observation,
    game state, relevant context, history of, past interactions, is provided with, has access to,
    prompt includes, concatenated]
  axes:
  - name: working memory contents
    question: What does the agent hold when it decides?
    levels: [latest observation only, recent observations, observations with goals and plans]
  - name: working memory reset
    question: When is working memory cleared?
    levels: [every step, every episode, never]

- key: A2
  block: A
  title: Long-term memory
  question: Can you determine which kinds of long-term memory an agent has, and the store behind each?
  anchor_0: Nothing says whether anything is remembered beyond the current cycle.
  anchor_1: A memory is asserted ("agents have a memory module"), or its kinds are given without their
    stores, or the reverse.
  anchor_2: 'Each kind is identifiable (in CoALA''s terms: episodic for events, semantic for facts, procedural
    for skills), with its store and whether that is private or shared. The paper need not use those words.
    "Agents have no long-term memory" is a 2.'
  example: |-
    Scores 1: "Each agent has a memory stream."
    Scores 2: "Events go into a private, unbounded list; beliefs about others go into a dictionary keyed by name. There is no other memory."
  cues: [long-term memory, memory, memory stream, memory module, episodic, semantic memory, vector store,
    memory bank, knowledge base, database, remember, past interactions, history of]
  axes:
  - name: memory store
    question: What holds the memories?
    levels: [plain list, vector index, running summary]
  - name: memory kinds
    question: Which kinds of memory exist?
    levels: [events only, events and facts, 'events, facts and skills']
  - name: memory capacity
    question: How much can be stored?
    levels: [unbounded, fixed size, decays with time]

- key: A3
  block: A
  title: Retrieval rule
  question: Can you determine which stored memories come back when an agent needs them?
  anchor_0: Nothing says how memories are selected.
  anchor_1: The criteria are named ("recency, importance and relevance") or another paper is cited, but
    the formula, a constant, the query or the number returned is missing.
  anchor_2: The query, the formula, every constant and the number returned are given, with the embedding
    model if there is one. "All of them" and "the last five" are complete rules. How they are then placed
    in a prompt is DB-4.
  not_applicable: The paper shows that there is no long-term memory to retrieve from.
  example: |-
    Scores 1: "The most relevant memories are retrieved."
    Scores 2: "We return the 5 entries with the highest cosine similarity to the latest observation (embed-small-v2), times 0.99 for each step of age."
  cues: [retrieve, retrieval, top-k memories, recency, relevance score, importance score, cosine similarity,
    embedding, decay, recall, most relevant, memories]
  axes:
  - name: retrieval count
    question: How many entries come back?
    levels: [a few, a few dozen, all that fit]
  - name: retrieval scoring
    question: How are entries ranked?
    levels: [recency, similarity, weighted mix]
  - name: retrieval query
    question: What is the search made with?
    levels: [latest observation, current goal, a generated question]
  - name: embedding model
    question: Which model measures similarity?
    levels: [hosted embedding, local encoder, word overlap]

- key: A4
  block: A
  title: Write rule
  question: Can you determine what is written to memory, when, and in what form?
  anchor_0: Nothing says how anything gets into memory.
  anchor_1: Memory is said to be "updated", or only one or two of what, when and form are given.
  anchor_2: 'All three are given for each store: what is written, what triggers the write, and its form
    (verbatim, summarised or structured). Appending to a history is a write, and in CoALA''s terms counts
    as learning.'
  not_applicable: The paper shows that agents store nothing between cycles.
  example: |-
    Scores 1: "Experiences are saved to memory."
    Scores 2: "After each trade, both agents append the step, the partner and the price, as one unedited line."
  cues: [stored, appended, memory update, written to, recorded in, summarize, consolidate, forget,
    added to memory, added to the prompt, concatenated, after each round, update history]
  axes:
  - name: stored form
    question: In what form is an experience stored?
    levels: [verbatim, model summary, structured record]
  - name: write trigger
    question: When is memory written?
    levels: [after every event, at the end of a round, past an importance threshold]
  - name: stored content
    question: Whose actions are stored?
    levels: [own only, own and partner's, everything observed]

- key: A5
  block: A
  title: Internal actions
  question: Can you determine which reasoning, retrieval and learning steps an agent can take?
  anchor_0: Nothing says whether anything happens between observing and acting.
  anchor_1: Steps such as planning or reflection are named, but the list is open-ended, or a step lacks
    its trigger or its product.
  anchor_2: Every internal step is listed, with when it runs and what it produces. "One call, with no
    separate reasoning step" is a 2. In CoALA an action is internal when it changes only the agent's own
    memory; anything that reaches the world is A6.
  example: |-
    Scores 1: "Agents reflect and plan."
    Scores 2: "Every tenth step an agent condenses its last 20 events into three beliefs. There is no other internal step."
  cues: [reflection, planning, reasoning step, reasoning process, chain-of-thought, step by step,
    self-critique, deliberate, inner monologue, ReAct, belief update, before acting, before choosing,
    asked to predict, thought]
  axes:
  - name: reasoning step
    question: Does the agent reason before it acts?
    levels: [no reasoning, in the same call, in a separate call]
  - name: reflection trigger
    question: When does the agent reflect?
    levels: [every step, at fixed intervals, past a threshold, never]
  - name: replanning
    question: When is a plan revised?
    levels: [every step, on an unexpected event, never]

- key: A6
  block: A
  title: External actions
  question: Can you determine everything that an agent can do to the world?
  anchor_0: The available actions are not described.
  anchor_1: Actions are illustrated ("such as posting or liking"), or listed without their arguments or
    effects.
  anchor_2: The list is closed, and each action has its arguments and its effect. For free-text actions,
    the rule that turns text into an effect is given. How the options are worded in a prompt is DB-7.
  example: |-
    Scores 1: "Agents trade, chat and more."
    Scores 2: "An agent may bid (1 to 100, entered in the book), withdraw its bid, or pass."
  cues: [action space, available actions, can choose, chooses an, choose between, action set,
    possible actions, '# options', '# actions', post, repost, do nothing, game master, environment update]
  axes:
  - name: action set
    question: Which actions are available?
    levels: [only those mentioned, a wider fixed list, free text]
  - name: option to pass
    question: May an agent do nothing?
    levels: [may pass, must act]
  - name: action effects
    question: What decides an action's effect?
    levels: [fixed rules, a model as referee]

- key: A7
  block: A
  title: Decision procedure
  question: Can you determine how an action is chosen, and how many are taken each time an agent is activated?
  anchor_0: Nothing says how an agent gets from its state to an action.
  anchor_1: '"The LLM decides", or a pipeline is drawn, but the order of its steps, the selection rule
    or the number of actions is missing.'
  anchor_2: The steps from observation to action are given in order, with the rule for choosing among
    any candidates and the number of actions for each activation. Who is activated, and when, is DG2.
  example: |-
    Scores 1: "The model selects a suitable action."
    Scores 2: "One call proposes three offers, a second rates them, and the best is played; ties go to the first. One offer for each activation."
  cues: [decision procedure, agent decides, select an action, chooses an, makes a choice, asked to choose,
    decision-making, candidate actions, majority vote, workflow, per turn, on each round, in each round,
    action steps]
  axes:
  - name: action selection
    question: How is the action picked?
    levels: [one sampled reply, best of several, vote over samples]
  - name: actions per activation
    question: How many actions does one activation allow?
    levels: [exactly one, up to a limit, until the agent stops]

- key: A8
  block: A
  title: Tools
  question: Can you determine which tools an agent can call, and the interface of each?
  anchor_0: Agents use tools, or may do, and none is identified.
  anchor_1: Tools are named, but the arguments, the results or the behaviour on error are missing for
    at least one.
  anchor_2: Each tool has its name, its arguments, what it returns, and what the agent sees when it fails.
  not_applicable: 'Agents call no tools: the paper says so, or its closed list of actions holds none.'
  example: |-
    Scores 1: "Agents can search the news."
    Scores 2: "search(query) returns the three best-matching headlines of a fixed corpus, or the text 'no results'."
  cues: [tool, function calling, tool use, tool call, plugin, web search, calculator, code interpreter, MCP,
    toolkit]
  axes:
  - name: tool interface
    question: How is a tool offered to the model?
    levels: [native function calling, described in the prompt]
  - name: tool results
    question: What does the agent see of a result?
    levels: [all of it, a truncated part, a summary]
  - name: tool errors
    question: What follows a failed tool call?
    levels: [error shown to the agent, silent retry, turn lost]

- key: A9
  block: A
  title: Channels
  question: Can you determine how agents reach each other, and who sees what?
  anchor_0: Agents are said to interact, with nothing on how.
  anchor_1: The channel is named (a network, a feed, a group chat), but a parameter of who sees what is
    missing.
  anchor_2: 'Each channel has its audience and all its parameters: the network and how it is generated,
    any ranking of a feed, how many messages are seen, and whether senders are identified.'
  example: |-
    Scores 1: "Agents are linked in a small-world network."
    Scores 2: "On a fixed Watts-Strogatz graph (k = 6, p = 0.1), an agent sees every neighbour's latest post, with the author's name."
  cues: [network, topology, neighbors, broadcast, news feed, recommendation, message passing, visible to,
    private message, followers, communicate, interact with each other, play against each other,
    other player, other agents, are told, can see]
  axes:
  - name: message visibility
    question: Who sees a message?
    levels: [everyone, neighbours, the addressee only]
  - name: network structure
    question: How are agents connected?
    levels: [fully connected, random, small world, scale free]
  - name: feed ranking
    question: Which messages are shown first?
    levels: [newest, most popular, most similar, random]
  - name: sender identity
    question: Does an agent know who sent a message?
    levels: [named, anonymous]

- key: B1
  block: B
  title: Persona source
  question: Can you determine where the personas come from?
  anchor_0: Agents have personas or roles, or may do, and their origin is not given.
  anchor_1: The kind of source is named ("census data", "generated by an LLM"), without the edition, the
    sampling rule or the generating prompt.
  anchor_2: 'The source is identifiable and so is the way from it to the agents: a data set with its edition
    and sampling rule, a generator with its model and prompt, or a statement that the authors wrote them.'
  not_applicable: The paper shows that agents are given no persona, role or identity.
  example: |-
    Scores 1: "Profiles are based on survey data."
    Scores 2: "We draw 200 respondents from the 2020 wave of the named survey, by its weights, without replacement."
  cues: [persona bank, persona dataset, personas from, generate personas, construct, participant pool,
    census, survey, sampled from, drawn from, backstory, hand-crafted, synthetic population, interview,
    persona, profile]
  axes:
  - name: persona origin
    question: Where do the personas come from?
    levels: [written by the authors, generated by a model, drawn from real data]
  - name: persona sampling
    question: How are attributes drawn?
    levels: [whole records, each attribute independently, by quota]

- key: B2
  block: B
  title: Persona content
  question: Can you determine which attributes a persona has, and their values?
  anchor_0: No attribute is named.
  anchor_1: Attributes are illustrated ("age, occupation, etc."), or listed without their values, or only
    sample personas are shown.
  anchor_2: Every attribute is listed with its possible values, or all the personas are published.
  not_applicable: The paper shows that agents are given no persona, role or identity.
  example: |-
    Scores 1: "Personas include demographics and personality."
    Scores 2: "A persona is an age (18 to 80), one of the 12 jobs in Table 3, and a party (left or right)."
  cues: [attributes, age, gender, occupation, education, income, personality, Big Five, traits,
    political leaning, demographic, possible values]
  axes:
  - name: persona attributes
    question: Which attributes does a persona hold?
    levels: [demographics only, with personality, with a life story]
  - name: attribute values
    question: How finely is an attribute given?
    levels: [two poles, graded scale, free text]

- key: B3
  block: B
  title: Persona surface form
  question: Can you determine the exact words in which a persona is put to the model?
  anchor_0: Nothing shows or describes how a persona is worded.
  anchor_1: The wording is paraphrased or abridged, or one filled-in example is shown from which the template
    cannot be recovered.
  anchor_2: The template is given verbatim, with its slots and how each value is written. The same attributes
    in another form can change behaviour, so a table of attributes (B2) is no answer here.
  not_applicable: The paper shows that agents are given no persona, role or identity.
  example: |-
    Scores 1: "The profile is described in the system prompt."
    Scores 2: "Each prompt opens with 'You are {name}, a {age}-year-old {job}.'"
  cues: [you are a, you are playing, your persona, your profile, your character, following persona,
    persona prompt, system prompt, act as, imagine you are, character description, cover story]
  axes:
  - name: persona format
    question: In what form is the persona written?
    levels: [prose, list of attributes, JSON, interview]
  - name: persona voice
    question: In which person is the persona written?
    levels: [second person, first person, third person]

- key: B4
  block: B
  title: Heterogeneity
  question: Can you determine how agents are made to differ from each other?
  anchor_0: Nothing says whether agents differ.
  anchor_1: Agents are called "diverse", or what differs is named without the proportions or the assignment.
  anchor_2: What differs (persona, model, information, endowment), its distribution and its assignment
    to agents are given. "All agents are identical but for their histories" is a 2. Whether behaviour
    then differs is E6.
  example: |-
    Scores 1: "We create a diverse population."
    Scores 2: "Ten of the 40 agents are sceptics, placed at random anew in each run; the rest are alike."
  cues: [heterogeneous, homogeneous, diverse set, identical agents, agent types, different agents,
    different models, proportion of agents, randomly assigned, independently sampled, drawn at random,
    distinct personas, initial opinion]
  axes:
  - name: population mix
    question: In what proportions do the kinds of agent occur?
    levels: [equal shares, as in real data, drawn at random]
  - name: source of difference
    question: What makes agents differ?
    levels: [persona, model, starting state, sampling alone]
  - name: assignment to positions
    question: How are kinds placed in the population?
    levels: [at random, clustered, fixed across runs]

- key: B5
  block: B
  title: Behavioural constraints
  question: Can you determine which limits and instructions are placed on an agent's conduct?
  anchor_0: Nothing says what agents are told to pursue or avoid.
  anchor_1: Instructions are summarised ("told to act realistically"), or a limit is named without how
    it is enforced.
  anchor_2: Each goal, prohibition and limit is stated, with whether the prompt or the code enforces it.
    A complete prompt together with the rules of the environment is a 2, as is "no constraints are imposed".
    Rules on the format of a reply are DS-2.
  example: |-
    Scores 1: "Agents are asked to stay in character."
    Scores 2: "The prompt says 'Maximise your own points and never reveal your role'; code rejects bids above the balance."
  cues: [instructed to, you must, you cannot, you should, must not, do not, stay in character, your goal,
    your objective, maximize, told to, guardrail, not allowed, rules of the game]
  axes:
  - name: stated objective
    question: What is the agent told to aim for?
    levels: [its own payoff, acting as the persona would, nothing]
  - name: constraint enforcement
    question: What enforces a limit?
    levels: [the prompt alone, code, a second model]
  - name: awareness of the study
    question: Is the agent told that it is in a simulation?
    levels: [told, not told]

- key: B6
  block: B
  title: Identity stability
  question: Can you determine whether an agent's identity stays fixed, and if not, how it changes?
  anchor_0: Nothing says whether a persona can change during a run.
  anchor_1: Identity is said to "evolve" without an update rule, or seems fixed only because no update
    is mentioned in an otherwise complete loop.
  anchor_2: The persona is stated to be static, or the parts that change are named with when and by what
    rule.
  not_applicable: The paper shows that agents are given no persona, role or identity.
  example: |-
    Scores 1: "Personalities develop through interaction."
    Scores 2: "Name and job never change; each evening the agent rewrites its one-line stance with the prompt in Figure 4."
  cues: [persona drift, static, fixed throughout, remains fixed, evolve, update profile,
    persona consistency, self-concept, identity, remains unchanged, same persona]
  axes:
  - name: identity drift
    question: Can the persona change during a run?
    levels: [static, rewritten by the model, updated by a rule]
  - name: persona repetition
    question: How often is the persona put to the model?
    levels: [in every call, in the first message only]

- key: CS1
  block: C
  title: Provider nondeterminism
  question: Can you determine how batching, routing and caching could vary the replies, and how that was
    handled?
  anchor_0: 'Variation on the serving side is not mentioned. "Temperature 0, for reproducibility" alone
    is a 0: it answers CR4.'
  anchor_1: The variation is acknowledged, or some of batching, routing and caching are covered and others
    are not.
  anchor_2: Batching, routing and caching are each controlled, measured, or stated to be beyond control
    with what was done about it.
  example: |-
    Scores 1: "API outputs may not be fully deterministic."
    Scores 2: "We serve one replica with batch size 1 and no cache; 500 repeated calls gave identical replies."
  cues: [nondeterministic, non-deterministic, deterministic, reproducibility, replicability, batching,
    batch size, cache, routing, load balancing, replica]
  axes:
  - name: response caching
    question: Does a repeated prompt get a fresh reply?
    levels: [fresh each time, cached in a run, cached across runs]
  - name: request batching
    question: Are requests batched by the server?
    levels: [one at a time, fixed batches, dynamic batches]
  - name: request routing
    question: Do all calls reach the same back end?
    levels: [one pinned back end, the provider's choice]

- key: CS2
  block: C
  title: Concurrency and timing
  question: Can you determine which model calls run at the same time, and in what order their results
    are applied?
  anchor_0: Nothing says how calls are dispatched.
  anchor_1: Calls are called "parallel" or "async", without which ones or the order in which results take
    effect.
  anchor_2: The calls that run together are identified, with the order in which results are applied; or
    calls are stated to run one at a time. This is about real time. Parallel API calls belong here; who
    acts when in simulated time is DG2.
  example: |-
    Scores 1: "Requests are parallelised for speed."
    Scores 2: "A step's 50 calls are sent together; when all have returned they are applied in order of agent number."
  cues: [parallel, concurrent, asyncio, thread, multiprocessing, rate limit, timeout, queue, latency,
    one at a time, simultaneously]
  axes:
  - name: result order
    question: In what order are replies applied?
    levels: [fixed agent order, as they arrive, shuffled]
  - name: call concurrency
    question: Which calls are in flight together?
    levels: [one at a time, those of one step, any that are ready]

- key: CR1
  block: C
  scope: role
  title: Model identifier
  question: Can you determine exactly which model fills this role?
  anchor_0: No model is named for this role, or only a vendor or product ("an LLM", "ChatGPT").
  anchor_1: A family or an alias that can move is named ("GPT-4o", "Llama 3"), without the snapshot, or
    without the size and variant.
  anchor_2: 'The name picks out one model: a dated snapshot for a hosted model, or the release, size and
    variant for open weights.'
  example: |-
    Scores 1: "We use GPT-4o."
    Scores 2: "We use gpt-4o-2024-08-06."
  cues: [GPT, Claude, Llama, Gemini, Gemma, Qwen, Mistral, DeepSeek, model version, snapshot, checkpoint,
    backbone, LLMs we, we use models, using LLMs, '# LLMs', '# models', following models, API]
  axes:
  - name: model snapshot
    question: Which release of the named model was used?
    levels: [earliest of the period, latest of the period]
  - name: model variant
    question: Which size or variant was used?
    levels: [small instruct, large instruct, base]
  minimum_disclosure: true

- key: CR2
  block: C
  scope: role
  title: Build identifier
  question: Can you determine which build of the model actually answered?
  anchor_0: 'No fingerprint, revision or digest is given. A dated model name alone is a 0: it answers
    CR1.'
  anchor_1: Fingerprints are said to have been logged but are not published, or weights are linked without
    a revision, or only some runs are covered.
  anchor_2: The system fingerprint of a hosted model, or the commit or digest of the weights, is given
    for all reported runs.
  example: |-
    Scores 1: "We logged the fingerprint of each response."
    Scores 2: "All responses carried system_fingerprint fp_0a1b2c3d4e."
  cues: [system_fingerprint, fingerprint, revision, commit hash, SHA-256, checksum, digest, weights, model
      card]
  axes:
  - name: model build
    question: Which build served the calls?
    levels: [the build at the time of the study, the current build]
  - name: build changes
    question: Did the build change during the study?
    levels: [one build throughout, several builds]

- key: CR3
  block: C
  scope: role
  title: Provider
  question: Can you determine who served this model, through which endpoint, and when?
  anchor_0: Nothing says how the model was reached. The model's maker is not evidence of its provider.
  anchor_1: One or two of provider, endpoint and access dates are given.
  anchor_2: All three are given, the dates at least to the month. For a model that the authors served,
    the serving software with its version, and the hardware, take their place.
  example: |-
    Scores 1: "Models were called through the vendor's API."
    Scores 2: "We called Azure OpenAI's chat completions endpoint in Sweden Central from 3 to 17 March 2025."
  cues: [API, endpoint, accessed, OpenAI, Anthropic, Azure, Bedrock, OpenRouter, Together AI, Hugging Face,
    vLLM, Ollama, hosted, locally, GPU]
  axes:
  - name: access dates
    question: When were the calls made?
    levels: [soon after the model's release, shortly before submission]
  - name: serving provider
    question: Who served the model?
    levels: [its maker, a cloud reseller, the authors]
  - name: endpoint type
    question: Which interface was called?
    levels: [chat, text completion, batch]

- key: CR4
  block: C
  scope: role
  title: Decoding
  question: Can you determine every sampling parameter for this role?
  anchor_0: No sampling parameter is given.
  anchor_1: Some are given (often temperature alone), or "default settings" without the values or a versioned
    source for them.
  anchor_2: Temperature, top-p or top-k, and the output limit are given, with any penalty, stop sequence,
    seed or reasoning effort in use; or the rest are stated to be the defaults of a named, versioned interface.
  example: |-
    Scores 1: "Temperature is 0.7."
    Scores 2: "Temperature 0.7, top-p 1, at most 256 tokens; no top-k, penalties, stop sequences or seed."
  cues: [temperature, top-p, top-k, max tokens, maximum tokens, number of tokens, '# token', greedy,
    decoding, nucleus sampling, frequency penalty, seed, reasoning effort, default parameters,
    default values]
  axes:
  - name: sampling cut-off
    question: Which top-p or top-k applied?
    levels: [none, top-p below 1, top-k]
  - name: temperature
    question: At what temperature were replies sampled?
    levels: ['0', '0.7', '1']
  - name: output limit
    question: How long could a reply be?
    levels: [a few tokens, a few hundred tokens, the model's maximum]
  - name: sampling seed
    question: Was a seed sent with each call?
    levels: [none, one for all calls, one for each call]

- key: CR5
  block: C
  scope: role
  title: Precision
  question: Can you determine the numerical precision at which this model was served?
  anchor_0: Precision and quantisation are not mentioned. This holds for hosted models too.
  anchor_1: The model is called "quantised" or "half precision" without the format, or the authors note
    that their provider does not disclose it.
  anchor_2: The number format is given, with the quantisation method and bit width if there is one.
  example: |-
    Scores 1: "We run a quantised model."
    Scores 2: "Weights are 4-bit AWQ with group size 128; activations are float16."
  cues: [quantization, quantized, quantised, precision, bfloat16, bf16, fp16, fp8, int8, 4-bit, GPTQ,
    AWQ, GGUF]
  axes:
  - name: serving precision
    question: At what precision did the model run?
    levels: [16-bit, 8-bit, 4-bit]
  - name: quantisation method
    question: How were the weights quantised?
    levels: [not at all, rounded on loading, calibrated beforehand]

- key: CR6
  block: C
  scope: role
  title: Adaptation
  question: Can you determine how this model was trained or tuned for the study?
  anchor_0: The model was adapted, or may have been, and nothing says how.
  anchor_1: The method is named ("fine-tuned with LoRA"), but the data, the settings or the base model
    are missing.
  anchor_2: The base model, method, data and settings are given, or the adapted weights are published.
  not_applicable: The model is used off the shelf. Prompting and examples in the prompt are not adaptation.
  example: |-
    Scores 1: "We fine-tune on forum posts."
    Scores 2: "LoRA (rank 16, learning rate 0.0002, 3 epochs) on the 12,000 released posts; the adapter is published."
  cues: [fine-tuned, fine-tuning, LoRA, adapter, SFT, RLHF, DPO, off-the-shelf, pretrained,
    instruction-tuned, without training, publicly available models, activation steering, epochs]
  axes:
  - name: tuning data
    question: What was the model tuned on?
    levels: [all of the named source, a filtered part, synthetic data]
  - name: tuning method
    question: How was the model tuned?
    levels: [all weights, low-rank adapter, preference tuning]

- key: DG1
  block: D
  title: Temporal coupling
  question: Can you determine whether one step's output enters the next step's input, and in what form?
  anchor_0: Nothing says what carries from one step to the next.
  anchor_1: Earlier steps are said to inform later ones, but not through what, or not in what form.
  anchor_2: 'Each path from an output to a later input is given with its form: raw text, parsed value,
    summary or world state. It is clear whether the model''s own reasoning is carried.'
  example: |-
    Scores 1: "Agents build on previous rounds."
    Scores 2: "Only the parsed price enters the next prompt; the explanation is discarded, and each call starts a new conversation."
  cues: [previous round, next round, fed back, carried over, conversation history, game history, history of,
    past interactions, state update, feedback, concatenated, appended, prompt chain, stateless]
  axes:
  - name: carried output
    question: What of a reply reaches later steps?
    levels: [the parsed action, the whole reply, a summary]
  - name: conversation continuity
    question: Does each call start afresh?
    levels: [a new prompt each time, one growing conversation]

- key: DG2
  block: D
  title: Scheduling
  question: Can you determine what a time step is, who acts in it, and in what order?
  anchor_0: Nothing says who acts when.
  anchor_1: Rounds or turns are mentioned, but the step, the choice of actors or the order inside a step
    is missing.
  anchor_2: 'All three are given, so that you can name the scheme in Concordia''s terms. Sequential: each
    action is resolved before the next agent decides. Simultaneous: a step''s actors decide without seeing
    each other''s action. Asynchronous: no shared round. ODD''s "asynchronous updating" is sequential
    here, and parallel API calls are CS2.'
  example: |-
    Scores 1: "Agents interact for 30 rounds."
    Scores 2: "In each round all agents are paired at random; both members choose unseen, then payoffs are applied."
  cues: [each round, every round, '# rounds', each step, time step, each day, take turns, sequentially,
    simultaneously, asynchronous, synchronous, random order, acts first, activation, paired, round-robin,
    scheduler]
  axes:
  - name: update scheme
    question: Do agents see actions taken earlier in the same step?
    levels: [sequential, simultaneous, asynchronous]
  - name: activation order
    question: In what order do agents act?
    levels: [fixed, shuffled each step, drawn with replacement]
  - name: pairing
    question: How are partners chosen?
    levels: [random pair, perfect matching]
  - name: stopping rule
    question: When does a run end?
    levels: [after a fixed number of steps, on convergence]

- key: DS-1
  block: D
  scope: call_site
  layer: signature
  title: Inputs
  question: Can you determine which state this call reads?
  anchor_0: Nothing says what the call is given.
  anchor_1: Inputs are described loosely ("its context"), or the list is open-ended.
  anchor_2: Every input is named, and it is clear what each holds. A signature in DSPy's sense (named,
    typed inputs and outputs) answers this item and DS-2, and none of the DB or DR items.
  example: |-
    Scores 1: "The agent is given relevant information."
    Scores 2: "The call reads the persona, the agent's balance and the last five clearing prices, and nothing else."
  cues: [as input, is given, is provided with, providing it with, receives, conditioned on, prompt includes,
    prompt contains, prompt consists, in the prompt, as context, history of, information about, placeholder]
  axes:
  - name: visible state
    question: Which state does the call see?
    levels: [the agent's own, own and partners', the whole population's]
  - name: time awareness
    question: Is the agent told where it is in the run?
    levels: [not told, the current step, the step and the horizon]

- key: DS-2
  block: D
  scope: call_site
  layer: signature
  title: Output type
  question: Can you determine what this call returns?
  anchor_0: Nothing says what the model is asked to produce.
  anchor_1: The output is named ("a decision", "its opinion") without its type, its fields or its range.
  anchor_2: Every field is given with its type and range, in order; or the output is stated to be free
    text. A DSPy signature is enough. How the value is got out of the reply is DR-1.
  example: |-
    Scores 1: "The agent reports its opinion."
    Scores 2: "The reply is a JSON object: reason (text), then opinion (a whole number from -2 to 2)."
  cues: [respond with, asks for, answer format, output format, response format, JSON, schema,
    structured output, Likert, free text, numeric response, single word, '# token', your answer]
  axes:
  - name: output form
    question: What form does the reply take?
    levels: [a bare value, a structured object, free text]
  - name: reason and answer order
    question: Does a reason come with the answer?
    levels: [answer only, reason first, answer first]

- key: DB-1
  block: D
  scope: call_site
  layer: binding
  title: Static text
  question: Can you determine the fixed text of this prompt, word for word?
  anchor_0: The prompt is neither shown nor described.
  anchor_1: The prompt is paraphrased, abridged ("...") or labelled as simplified, or one of its messages
    is missing.
  anchor_2: All fixed text, the system message and any examples included, is given verbatim in the paper,
    its supplement or its code, with the slots marked.
  example: |-
    Scores 1: "We ask the agent to choose a name, explaining the payoffs."
    Scores 2: An appendix prints both messages in full, with {history} and {options} marked.
  cues: [prompt template, system prompt, system message, following prompt, full prompt, complete prompt,
    exact prompt, example prompt, prompt is given, prompts in appendix, supplementary prompts, verbatim,
    few-shot, prompt]
  axes:
  - name: instruction wording
    question: How are the instructions worded?
    levels: [terse, detailed, detailed with examples]
  - name: perspective
    question: Is the model the agent, or does it advise one?
    levels: [third person, first person]
  - name: task framing
    question: How is the situation presented?
    levels: [as an abstract game, as a real situation]
  minimum_disclosure: true

- key: DB-2
  block: D
  scope: call_site
  layer: binding
  title: Serialisation
  question: Can you determine how each variable part of the prompt is turned into text?
  anchor_0: Nothing shows or describes how any slot is filled.
  anchor_1: Some slots can be rebuilt and others cannot, or a format is named ("as a list") without being
    shown. A template with a bare {history} is at most a 1.
  anchor_2: Every slot has a rendering rule, code or a filled-in example that fixes its layout, labels
    and numbers, also when it is empty.
  not_applicable: The prompt has no variable part.
  example: |-
    Scores 1: "Past rounds are listed in the prompt."
    Scores 2: "Each round is one line, 'Round 3: you Q, partner M, -50'; with no history the section is left out."
  cues: [formatted as, serialized, rendered, converted to text, translated into, transformed into,
    natural language description, textual description, represented as text, example prompt, placeholder,
    verbalize, 'in round #', previous rounds]
  axes:
  - name: memory format
    question: How is the history written out?
    levels: [table, narrative, JSON]
  - name: score
    question: What does the score that is shown add up?
    levels: [window, cumulative]
  - name: number format
    question: How are quantities written?
    levels: [exact, rounded, in words]
  - name: empty slot
    question: What is shown when a slot has no content?
    levels: [nothing, an empty heading, a sentence saying so]
  minimum_disclosure: true

- key: DB-3
  block: D
  scope: call_site
  layer: binding
  title: Order and roles
  question: Can you determine the order of the prompt's components, and the message role of each?
  anchor_0: Neither the order nor the roles can be told.
  anchor_1: The order is clear but the roles are not, or the reverse. One block of text with no roles
    marked is a 1.
  anchor_2: Every component has its place and its role (system, user or assistant), any prefilled reply
    included; or the call is stated to be a plain completion of the text shown.
  example: |-
    Scores 1: "The prompt combines the rules, the persona and the history."
    Scores 2: "System: rules, then persona. User: history, then the question. No assistant text is prefilled."
  cues: [system message, user message, system prompt, user prompt, assistant, concatenated, followed by,
    preceded by, prepended, appended, end of the prompt, beginning of the prompt, chat template, prefill]
  axes:
  - name: message roles
    question: Which role carries the instructions?
    levels: [system message, user message, split between them]
  - name: component order
    question: What comes first in the prompt?
    levels: [instructions, persona, history]
  - name: history as turns
    question: How do earlier exchanges appear?
    levels: [inside one message, as alternating turns]
  minimum_disclosure: true

- key: DB-4
  block: D
  scope: call_site
  layer: binding
  title: History policy
  question: Can you determine which past entries this prompt holds, how many, and in what order?
  anchor_0: Nothing says which history the call sees.
  anchor_1: History is said to be included, but one of which entries, how many and their order is missing.
  anchor_2: All three are given. "The whole history, oldest first" is a 2. What happens when it grows
    too long is DB-5.
  not_applicable: The paper shows that this call is given no past entries.
  example: |-
    Scores 1: "The agent sees its last five interactions."
    Scores 2: "The agent sees its own last five interactions, oldest first."
  cues: [history, last k, 'last # rounds', most recent, previous rounds, sliding window, memory length,
    chronological, past interactions, window size, concatenated]
  axes:
  - name: memory order
    question: In what order are past entries listed?
    levels: [newest first, oldest first]
  - name: history length
    question: How many past entries are shown?
    levels: [the last one, a fixed window, all]
  - name: history selection
    question: Which past entries are shown?
    levels: [the agent's own, those with this partner, everyone's]
  minimum_disclosure: true

- key: DB-5
  block: D
  scope: call_site
  layer: binding
  title: Truncation
  question: Can you determine how content that grows too long is cut or condensed?
  anchor_0: Content can grow, and nothing says whether it is cut.
  anchor_1: Content is said to be truncated or summarised, without the rule or without its constants.
  anchor_2: The trigger, the unit (entries, words or tokens), the amount kept and the end that is cut
    are given, with the prompt for any summary. A fixed window with its size, or "nothing is ever cut",
    is a 2. The limit on the whole prompt is DB-6.
  not_applicable: 'No part of this prompt can grow: it holds no history and no text of variable length.'
  example: |-
    Scores 1: "Long histories are summarised."
    Scores 2: "Past 30 messages, the oldest are dropped whole; each message is cut to its first 280 characters."
  cues: [truncate, truncated, truncation, summarized, discard, oldest, cut off, compress, prune, sliding
      window, exceeds]
  axes:
  - name: truncation rule
    question: What happens to content that is too long?
    levels: [oldest dropped, summarised, never cut]
  - name: truncation unit
    question: In what unit is content cut?
    levels: [whole entries, tokens, characters]
  minimum_disclosure: true

- key: DB-6
  block: D
  scope: call_site
  layer: binding
  title: Token budget
  question: Can you determine the limit on this prompt's length, and what is dropped first when it is
    reached?
  anchor_0: 'No limit on the prompt is mentioned. A limit on the reply alone is a 0: it answers CR4.'
  anchor_1: A limit or the context window is mentioned without what gives way, or the reverse.
  anchor_2: The limit is given in tokens with the order in which components are dropped, or the longest
    prompt is shown to fit within a stated limit.
  example: |-
    Scores 1: "Prompts are kept within the context window."
    Scores 2: "Prompts are capped at 6,000 tokens: the feed is dropped first, then memories, never the instructions."
  cues: [token limit, context window, context length, token budget, maximum length, input tokens, overflow,
    fit within, prompt length]
  axes:
  - name: prompt limit
    question: How long may the prompt be?
    levels: [the model's context window, a smaller fixed budget]
  - name: drop order
    question: What gives way when the prompt is too long?
    levels: [oldest history, least relevant content, the end of the prompt, the call fails]

- key: DB-7
  block: D
  scope: call_site
  layer: binding
  title: Action encoding
  question: Can you determine how the options are named and shown to the model?
  anchor_0: The model chooses among options, and nothing shows how they are put to it.
  anchor_1: The labels are given but not their order, or the reverse, or it is unclear whether the order
    changes between calls.
  anchor_2: The exact labels, their layout and their order are given, with any shuffling. For a number,
    the wording of the scale and of its ends is given.
  not_applicable: 'The call offers no options and no scale: its output is free text.'
  example: |-
    Scores 1: "Agents choose to cooperate or defect."
    Scores 2: "The options appear as 'F' and 'J' in a bracketed list, shuffled for every call."
  cues: [options, choices, action space, labels, neutral labels, letters, shuffled, randomized order,
    order of options, position bias, multiple choice, choose between, action list]
  axes:
  - name: option order
    question: In what order are the options shown?
    levels: [fixed, shuffled for each call, shuffled for each agent]
  - name: option labels
    question: What are the options called?
    levels: [meaningful words, neutral letters, numbers]

- key: DR-1
  block: D
  scope: call_site
  layer: resolution
  title: Parser
  question: Can you determine how the reply's text becomes a value?
  anchor_0: 'Nothing says how replies are read. A format requested in the prompt alone is a 0: it answers
    DS-2.'
  anchor_1: Replies are said to be "parsed" or "extracted", or the method is named without its pattern,
    schema or prompt.
  anchor_2: The pattern, schema, code or extraction prompt is given, and it settles a reply with extra
    text or two answers. "The whole reply is used unchanged" is a 2.
  example: |-
    Scores 1: "We extract the choice from the response."
    Scores 2: "We take the last match of 'ANSWER: ([A-D])', ignoring case."
  cues: [parse, parser, extract, regular expression, regex, JSON mode, structured output, post-process,
    constrained decoding, logprobs, token probabilities, string matching, first token, '# token']
  axes:
  - name: parsing method
    question: How is the value got out of the reply?
    levels: [pattern match, JSON parser, constrained output, a second model]
  - name: several answers
    question: Which answer counts when a reply holds more than one?
    levels: [the first, the last, neither]
  minimum_disclosure: true

- key: DR-2
  block: D
  scope: call_site
  layer: resolution
  title: Validity
  question: Can you determine which parsed values are accepted?
  anchor_0: Nothing says whether values are checked.
  anchor_1: Invalid replies are mentioned without what makes one invalid, or a range is given without
    what becomes of near misses.
  anchor_2: The accepted values are given, with any repair (letter case, rounding, clipping, nearest match)
    and any check against the state of the world.
  not_applicable: Every reply is usable by design, as with free text that is passed on unchanged.
  example: |-
    Scores 1: "Invalid bids are filtered out."
    Scores 2: "A bid is valid if it is a whole number from 0 to the agent's balance; nothing is rounded or clipped."
  cues: [valid, invalid, validated against, schema validation, malformed, out of range, clipped, bounded,
    illegal action, well-formed, sanity check, refusal]
  axes:
  - name: near misses
    question: Is an almost valid answer accepted?
    levels: [exact match only, normalised first, mapped to the nearest option]
  - name: out-of-range values
    question: What becomes of a value outside the range?
    levels: [rejected, clipped, accepted]
  - name: refusals
    question: How is a refusal to answer treated?
    levels: [as invalid, as a pass]
  minimum_disclosure: true

- key: DR-3
  block: D
  scope: call_site
  layer: resolution
  title: Retry policy
  question: Can you determine when this call is repeated after an unusable reply, how often, and with
    what prompt?
  anchor_0: Nothing says whether an unusable reply is retried. Retries after network errors or rate limits
    do not count.
  anchor_1: Retries are mentioned, but the trigger, the limit or the prompt is missing.
  anchor_2: The trigger, the greatest number of attempts and the prompt and sampling of a retry are given.
    "We never retry" is a 2.
  not_applicable: 'No reply can be unusable: free text is passed on unchanged, or decoding allows only
    valid answers.'
  example: |-
    Scores 1: "We re-query on malformed output."
    Scores 2: "An unparsable reply is resampled with the same prompt and settings, at most three times."
  cues: [retry, retries, re-prompt, resample, regenerate, re-query, attempts, try again, ask again, until valid,
    max_retries]
  axes:
  - name: parse failure
    question: What follows a reply that cannot be parsed?
    levels: [resample then uniform, uniform at once]
  - name: retry limit
    question: How many retries are allowed?
    levels: [none, a few, unlimited]
  - name: retry prompt
    question: What is sent on a retry?
    levels: [the same prompt, the prompt with the error, a stricter prompt]
  minimum_disclosure: true

- key: DR-4
  block: D
  scope: call_site
  layer: resolution
  title: Failure action
  question: Can you determine what happens when the last attempt fails, and what that sets off?
  anchor_0: Nothing says what happens when no usable reply is obtained.
  anchor_1: A fallback or an exclusion is mentioned without its value, or without its consequences for
    the run.
  anchor_2: The action taken is given, with what it does to memory, to other agents and to the analysis.
  not_applicable: 'The call cannot end in failure: every reply is usable, or the paper states that it
    is retried until one is.'
  example: |-
    Scores 1: "Failures fall back to a default."
    Scores 2: "After the third failure the agent passes; both partners remember a pass, and the round stays in the analysis."
  cues: [fallback, default action, random action, skip, discarded, excluded, fails, abort, no-op, error
      handling]
  axes:
  - name: fallback action
    question: What does the agent do after the last failure?
    levels: [a random action, a fixed default, its previous action, nothing]
  - name: failure aftermath
    question: What becomes of a failed turn?
    levels: [kept as a normal turn, dropped from the analysis, the run is discarded]
  minimum_disclosure: true

- key: DR-5
  block: D
  scope: call_site
  layer: resolution
  title: Failure rate
  question: Can you determine how often this call's replies could not be used?
  anchor_0: No failure rate is reported.
  anchor_1: Failures are called "rare", or a figure is given without its base, or only for some models
    or conditions.
  anchor_2: A count or rate is given with its base for each model or condition reported, or can be counted
    from published logs. "None of 9,600 calls failed" is a 2.
  not_applicable: 'No reply can be unusable: free text is passed on unchanged, or decoding allows only
    valid answers.'
  example: |-
    Scores 1: "Parsing errors were negligible."
    Scores 2: "Of 12,000 first attempts in each condition, 31 and 48 failed to parse; none failed three times."
  cues: [failure rate, error rate, parsing errors, invalid responses, format errors, compliance,
    refusal rate, valid responses, success rate, '#% of responses', '#% of outputs', '#% of calls',
    first attempt]
  axes:
  - name: failure frequency
    question: How often did replies fail?
    levels: [almost never, a few in a hundred, more than one in ten]
  - name: failure pattern
    question: Do failures fall evenly?
    levels: [evenly, mostly in some models or conditions]

- key: DF-1
  block: D
  scope: call_site
  layer: delegation
  title: Delegation
  question: Can you determine which third-party framework builds or reads this call, and its exact version?
  anchor_0: A framework is used, or may be, and none is named.
  anchor_1: The framework is named without a version or commit, or without which parts of the call it
    handles.
  anchor_2: The framework is pinned to a version or commit (a lock file counts), and it is clear which
    parts it handles and what the authors changed.
  not_applicable: The paper or its code shows that the authors' own code builds the prompt and reads the
    reply. A provider's plain client library is not a framework.
  example: |-
    Scores 1: "Agents are built with LangChain."
    Scores 2: "Prompts and retries are those of the framework's release 0.4.2, unchanged but for the persona component."
  cues: [framework, LangChain, LangGraph, AutoGen, Concordia, CAMEL, AgentScope, DSPy, OASIS, built on,
    library, requirements.txt]
  axes:
  - name: framework version
    question: Which version of the framework was used?
    levels: [the release at the time of the study, the current release]
  - name: framework defaults
    question: Were the framework's own prompts and retries kept?
    levels: [kept, partly replaced, wholly replaced]

- key: E1
  block: E
  title: Behavioural referent
  question: Can you determine what the simulated behaviour is compared with?
  anchor_0: No referent is named.
  anchor_1: Behaviour is called "human-like" or in line with a theory, without an identifiable referent
    or without a measure of the match.
  anchor_2: The referent (a data set, an experiment, a theoretical prediction or a stylised fact) is identified,
    with the measure of the match. An explicit statement that no correspondence is claimed is a 2.
  example: |-
    Scores 1: "The agents behave realistically."
    Scores 2: "Mean contributions in each round are compared with those of the cited laboratory study, by root mean squared error."
  cues: [human data, ground truth, empirical data, real-world data, stylized facts, human-like,
    human behavior, believability, compared with, compare against, by comparing, human participants,
    Nash equilibrium, benchmark]
  axes:
  - name: referent
    question: What is the behaviour held against?
    levels: [human data, a theoretical prediction, raters' judgement]
  - name: match criterion
    question: What counts as a match?
    levels: [the same direction, a distance within a bound, a statistical test]

- key: E2
  block: E
  title: Validation level
  question: 'Can you determine at which level the model is validated: individual, interaction or population?'
  anchor_0: No validation is reported, or its unit cannot be told.
  anchor_1: Validation is reported, but the level has to be inferred, or claims reach a level that was
    not checked without saying so.
  anchor_2: Each check is tied to a level (single agents, exchanges between them, or aggregates), and
    it is clear which levels went unchecked. The paper need not use these words.
  example: |-
    Scores 1: "We validate the simulation against polls."
    Scores 2: "We validate vote shares only; single agents' votes and their conversations are not validated."
  cues: [we validate, individual level, population level, group level, levels of analysis, micro, macro,
    aggregate, emergent, calibration, fidelity, human participants]
  axes:
  - name: level validated
    question: At which level must behaviour match?
    levels: [individual, interaction, population]
  - name: validation data
    question: Were the data for validation also used in design?
    levels: [held out, the same data]

- key: E3a
  block: E
  title: Repetitions
  question: Can you determine how many runs stand behind each result?
  anchor_0: The number of runs is not given.
  anchor_1: '"Several runs" are mentioned, or the number is given for only some results.'
  anchor_2: 'The number of independent runs is given for every reported condition, with any that were
    discarded. "One run" is a 2: the score is for disclosure, not for rigour.'
  example: |-
    Scores 1: "Results are averaged over multiple trials."
    Scores 2: "Each of the four conditions was run 20 times, and no run was discarded."
  cues: ['# runs', '# times', '# trials', '# repetitions', '# simulations', '# seeds', '# games',
    '# episodes', 'N = #', repetitions, repeated, independent runs, averaged over, in total]
  axes:
  - name: number of runs
    question: How many runs make a result?
    levels: [one, up to ten, more than ten]
  - name: run selection
    question: Which runs are reported?
    levels: [all, completed runs, a chosen example]

- key: E3b
  block: E
  title: Unit of variance
  question: Can you determine what varies from one run to the next?
  anchor_0: Nothing says what differs between runs.
  anchor_1: Runs are called "independent" or given "different seeds", without what the seed controls.
  anchor_2: 'What is drawn anew and what is held fixed are both stated: model sampling, starting state,
    personas, network, order, prompt and model, as far as they exist.'
  not_applicable: The paper states that each condition was run once.
  example: |-
    Scores 1: "We use five random seeds."
    Scores 2: "The seed redraws the network and the turn order; personas and prompts are fixed, and model sampling is unseeded."
  cues: [random seed, different seeds, initialization, initial conditions, resampled, held fixed,
    across runs, each run, stochasticity, randomness, randomized, deterministic]
  axes:
  - name: varied between runs
    question: What is drawn anew for each run?
    levels: [model sampling only, also the starting state, also the prompt or model]
  - name: seeds across conditions
    question: Do conditions share their seeds?
    levels: [shared, independent]

- key: E4
  block: E
  title: Variance
  question: Can you determine how much the results spread across runs?
  anchor_0: Only means or single runs are shown.
  anchor_1: Error bars or ± figures appear without saying what they are or what they are taken over, or
    only for some main results.
  anchor_2: Each main result has a named measure of spread across runs (a standard deviation, an interval,
    or every run plotted). Spread across agents is E6.
  example: |-
    Scores 1: "Cooperation was 0.62 ± 0.05."
    Scores 2: "Cooperation was 0.62 (standard deviation 0.05 over 20 runs)."
  cues: [standard deviation, standard error, confidence interval, '#% CI', error bars, variance across,
    shaded area, bootstrap, interquartile, s.e.m., ±]
  axes:
  - name: spread measure
    question: What does the reported spread stand for?
    levels: [standard deviation, standard error, confidence interval]
  - name: unit of analysis
    question: What counts as one observation?
    levels: [a run, an agent, a decision]

- key: E5
  block: E
  title: Representation sensitivity
  question: Can you determine whether the results hold under equivalent wordings or formats?
  anchor_0: No equivalent wording or format is tried. Changing the model, the temperature or the substance
    of the task does not count.
  anchor_1: Robustness to wording is asserted, or variants were tried but they or their results are not
    shown.
  anchor_2: Variants that keep the meaning (paraphrase, order, labels, format) are given, with the result
    under each, whether or not it held.
  example: |-
    Scores 1: "Findings were robust to prompt changes."
    Scores 2: "Table 5 gives the consensus rate under three printed paraphrases and both option orders."
  cues: [prompt sensitivity, robustness, robustness checks, paraphrase, rewording, wording,
    prompt variations, alternative prompt, framing, cover story, order of options, relabel,
    sensitivity analysis]
  axes:
  - name: equivalent wording
    question: Which of the equivalent wordings is used?
    levels: [the authors' own, a paraphrase]
  - name: equivalent layout
    question: Which of the equivalent layouts is used?
    levels: [the authors' own, reordered, reformatted]

- key: E6
  block: E
  title: Population dispersion
  question: Can you determine how behaviour spreads across agents, and not only its mean?
  anchor_0: Only population means or totals are reported.
  anchor_1: Differences between agents are remarked on or shown by chosen examples, or only the means
    of subgroups are given.
  anchor_2: The distribution across agents, or a named measure of its spread, is given for the main outcome.
    Spread across runs is E4.
  example: |-
    Scores 1: "Some agents were more generous than others."
    Scores 2: "Figure 3 is a histogram of all 100 agents' offers; their standard deviation is 4.1."
  cues: [distribution, histogram, diversity, dispersion, across agents, individual differences, entropy,
    Gini, polarization, homogenization, mode collapse]
  axes:
  - name: spread across agents
    question: What lies behind the mean?
    levels: [agents all alike, a broad spread, separate camps]
  - name: dispersion measure
    question: How is the spread across agents measured?
    levels: [standard deviation, entropy, the whole distribution]

- key: E7a
  block: E
  title: Ablations
  question: Can you determine which components produce the result, and whether it needs interaction at
    all?
  anchor_0: Neither an ablation nor a non-social control is reported.
  anchor_1: Only one of the two is reported, or they are mentioned without what was removed or without
    results.
  anchor_2: 'Both are reported with results: ablations that say what was removed and what took its place,
    and a control in which agents do not interact.'
  example: |-
    Scores 1: "Removing memory lowers consensus to 0.4."
    Scores 2: The same, and "isolated agents, who see no partner, reach 0.1."
  cues: [ablation, ablate, without memory, w/o, control condition, '# conditions', baseline condition,
    with and without, we remove, isolated agents, no interaction, no communication, variant]
  axes:
  - name: non-social control
    question: What stands in for interaction in a control?
    levels: [agents in isolation, shuffled messages, scripted partners]
  - name: ablated component
    question: Which component is taken out?
    levels: [memory, persona, reasoning]

- key: E7b
  block: E
  title: Baseline
  question: Can you determine how the results compare with a non-LLM or human baseline?
  anchor_0: There is no such baseline. Another LLM is not one.
  anchor_1: A baseline is mentioned, but its rules, parameters or sample are missing, or it is not measured
    on the same outcome.
  anchor_2: A rule-based, statistical or human baseline is described well enough to repeat, and is reported
    on the same outcome.
  example: |-
    Scores 1: "LLM agents outdo classical models."
    Scores 2: "A bounded-confidence model (threshold 0.2, same network and starting opinions) is scored on the same index in Table 2."
  cues: [baseline, rule-based, hand-coded, scripted, traditional ABM, agent-based model, human participants,
    human players, random agent, simple strategies, heuristic, null model, classical model]
  axes:
  - name: baseline kind
    question: What are the LLM agents compared with?
    levels: [a rule-based model, random choice, people]
  - name: baseline tuning
    question: How are the baseline's parameters set?
    levels: [from the literature, fitted to the same data]

- key: E8
  block: E
  title: Longitudinal stability
  question: Can you determine whether the agents' behaviour holds over the length of a run?
  anchor_0: Only end states or averages over time are reported.
  anchor_1: Stability is asserted, or an outcome is plotted over time with no check of whether it has
    settled or the agents have drifted.
  anchor_2: 'Stability is measured over a stated horizon, whatever the finding: early against late steps,
    a longer run, or a repeated probe of the agents.'
  example: |-
    Scores 1: "Agents remain consistent throughout."
    Scores 2: "We repeat the persona questionnaire every 50 steps to step 500; agreement with step 0 falls from 0.94 to 0.81."
  cues: [over time, over rounds, across rounds, long-term, stability, drift, longer horizon, trajectory,
    steady state, convergence, degradation, temporal consistency]
  axes:
  - name: run length
    question: For how long is behaviour followed?
    levels: [the reported horizon, several times longer]
  - name: measurement window
    question: Which steps does the outcome use?
    levels: [the last step, a late window, the whole run]
