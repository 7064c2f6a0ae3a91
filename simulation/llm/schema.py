"""Roles and call sites. Each field is an item of the instrument, and the kernel executes exactly what they declare."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from simulation.core.errors import unknown
from simulation.core.scenario import Options
from simulation.core.yaml_file import invalid
from simulation.llm.patterns import compiled

Speaker = Literal["system", "user", "assistant"]


class Decoding(Options):
    """A setting that is left out is not sent, so the endpoint's own default applies."""

    max_tokens: PositiveInt = 256
    temperature: Annotated[float, Field(ge=0, allow_inf_nan=False)] | None = None
    top_p: Annotated[float, Field(gt=0, le=1)] | None = None
    top_k: PositiveInt | None = None
    stop: tuple[Annotated[str, Field(min_length=1)], ...] = ()
    # Further sampling parameters, under the endpoint's own names.
    extra: dict[str, Any] = {}

    @model_validator(mode="after")
    def _only_decoding(self) -> Self:
        # These would make the call differ from its declaration, or cost more than was set aside for it.
        reserved = {"model", "messages", "system", "tools", "stream", "n", "best_of", "max_completion_tokens"}
        if taken := self.extra.keys() & {*reserved, "stop_sequences", *type(self).model_fields}:
            raise invalid(f"'{min(taken)}' cannot be set through 'extra'", "extra", min(taken))
        return self


class Role(Options):
    """A model as it is used. A run measures the build that answered (CR2) and the access dates."""

    model: Annotated[str, Field(min_length=1, description="CR1")]
    endpoint: Annotated[str, Field(min_length=1, description="CR3")]
    decoding: Decoding = Field(Decoding(), description="CR4")
    precision: str = Field("", description="CR5")
    adaptation: str = Field("", description="CR6")


class Signature(Options):
    # Each input's name and what it holds. Templates can use these and nothing else of the agent's state.
    inputs: dict[str, str] = Field({}, description="DS-1")
    output: str = Field("", description="DS-2")


class Serialisation(Options):
    """How an input becomes text. The input is one value, a record, or a list of either, oldest first."""

    format: Literal["lines", "bullets", "narrative", "table", "json"] = "lines"
    # The fields to show, in order, each with its heading. Left out: all, under their own names.
    fields: dict[str, str] = {}
    # Templates for one entry, given its fields (or `value`). `line` serves lines and bullets.
    line: str | None = None
    sentence: str | None = None
    # A field to add, which counts the entries shown from 1, oldest first.
    number: str | None = None
    empty: str = ""

    @model_validator(mode="after")
    def _has_sentence(self) -> Self:
        if self.format == "narrative" and self.sentence is None:
            raise invalid("a narrative needs a 'sentence' to tell each entry with", "format")
        return self


class History(Options):
    policy: Literal["last", "first", "all"] = "last"
    count: NonNegativeInt | None = None
    order: Literal["oldest_first", "newest_first"] = "oldest_first"

    @model_validator(mode="after")
    def _counted(self) -> Self:
        if self.policy != "all" and self.count is None:
            raise invalid("say how many entries to keep with 'count', or set 'policy: all'")
        return self


class Truncation(Options):
    """Each piece of text in the input is cut to this many characters, and the marker shows where."""

    characters: PositiveInt
    keep: Literal["start", "end"] = "start"
    marker: str = "..."


class TokenBudget(Options):
    """Tokens are reckoned from characters, so that a prompt is the same whichever model reads it."""

    tokens: PositiveInt
    characters_per_token: PositiveFloat = 4
    # Inputs that lose their oldest entries until the prompt fits, the first until it is empty.
    drop: tuple[str, ...] = ()


class ActionEncoding(Options):
    """An action whose parameters are all Literals gives an option for each way to take it. Any other gives one."""

    # Left out: all of the executor's actions.
    offer: tuple[str, ...] = ()
    # An option is labelled with its arguments, or else its action's name. This renames labels.
    labels: dict[str, Annotated[str, Field(min_length=1)]] = {}
    # `{{ options }}` is this template for each option (`label`, `description`, `parameters`), joined by `separator`.
    option: str = "{{ label }}"
    separator: str = ", "
    shuffle: bool = False


class Turn(Options):
    """One message. A last one from the assistant is a prefill: the model continues it, and the parser reads both."""

    role: Speaker
    parts: Annotated[tuple[str, ...], Field(min_length=1)]
    separator: str = "\n"


class Binding(Options):
    # Named Jinja templates. They see each input as text, `data.<input>` as values, `options` and `constants`.
    text: dict[str, str] = Field(min_length=1, description="DB-1")
    constants: dict[str, Any] = {}
    slots: dict[str, Serialisation] = Field({}, description="DB-2")
    order: tuple[Turn, ...] = Field(min_length=1, description="DB-3")
    history: dict[str, History] = Field({}, description="DB-4")
    truncation: dict[str, Truncation] = Field({}, description="DB-5")
    budget: TokenBudget | None = Field(None, description="DB-6")
    actions: ActionEncoding = Field(ActionEncoding(), description="DB-7")

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        for index, turn in enumerate(self.order):
            for part in turn.parts:
                if part not in self.text:
                    raise invalid(unknown("text", part, self.text), "order", index, "parts")
            if turn.role == "system" and index:
                raise invalid("only the first message can be the system's", "order", index, "role")
        if all(turn.role != "user" for turn in self.order):
            raise invalid("at least one message must be the user's", "order")
        return self


class Parser(Options):
    """`json` reads an object's `key`, and `pattern` the group `answer` (else the first group, else the whole match).

    That is an option's label. The object's other keys, or the other named groups, give any open arguments.
    """

    kind: Literal["json", "pattern", "tool_call"]
    key: str = "action"
    pattern: str | None = None
    # Which object, match or tool call counts where a reply has several.
    pick: Literal["first", "last"] = "first"

    @model_validator(mode="after")
    def _compiles(self) -> Self:
        if self.kind == "pattern" and self.pattern is None:
            raise invalid("this parser needs a 'pattern'", "kind")
        try:
            compiled(self.pattern or "")
        except ValueError as error:
            raise invalid(str(error), "pattern") from None
        return self


class Validity(Options):
    """An answer must name an offered option, with arguments that its action accepts."""

    ignore_case: bool = False
    # A reply cut off at max_tokens may have been about to change its mind. `parse` suits an answer that comes first.
    truncated: Literal["reject", "parse"] = "reject"


class Retries(Options):
    count: NonNegativeInt | Literal["unlimited"] = 0
    # Without this the same prompt is sampled again. With it, the model is shown its last reply and then this template,
    # which also sees `problem`.
    feedback: str | None = None


class Failure(Options):
    """`fallback` leaves it to the executor, `uniform` draws an option, `option` takes one, `stop` fails the run."""

    action: Literal["fallback", "uniform", "option", "stop"] = "fallback"
    option: str | None = None


class Resolution(Options):
    """A run measures the failure rate (DR-5)."""

    parser: Parser = Field(description="DR-1")
    validity: Validity = Field(Validity(), description="DR-2")
    retries: Retries = Field(Retries(), description="DR-3")
    failure: Failure = Field(Failure(), description="DR-4")


class CallSite(Options):
    role: str
    signature: Signature
    binding: Binding
    resolution: Resolution
    delegation: str = Field("", description="DF-1")
    scheduling: Literal["simultaneous", "sequential", "asynchronous"] = Field("simultaneous", description="DG2")

    @model_validator(mode="after")
    def _inputs_declared(self) -> Self:
        binding, inputs = self.binding, self.signature.inputs
        for section in ("slots", "history", "truncation"):
            for name in getattr(binding, section):
                if name not in inputs:
                    raise invalid(unknown("input", name, inputs), "binding", section, name)
        for name in binding.budget.drop if binding.budget else ():
            if name not in inputs:
                raise invalid(unknown("input", name, inputs), "binding", "budget", "drop")
        if clash := inputs.keys() & {"data", "options", "constants", "problem"}:
            raise invalid(f"templates already use the name '{min(clash)}'", "signature", "inputs", min(clash))
        return self
