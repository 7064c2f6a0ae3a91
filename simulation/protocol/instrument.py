"""What an instrument is: blocks of items, each scored 0, 1 or 2."""

import hashlib
import json
import re
from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, field_validator, model_validator

from simulation.core.yaml_file import invalid

Scope = Literal["system", "role", "call_site"]


def fold_key(key: str) -> str:
    """The form in which item keys are compared, so that `db6` is `DB-6`."""
    return "".join(character for character in key.casefold() if character.isalnum())


def _text(value: str) -> str:
    if "\0" in value:
        raise ValueError("text cannot hold a NUL character")
    # Browsers send CRLF, which would make an untouched anchor look edited.
    return value.replace("\r\n", "\n").replace("\r", "\n")


def _one_line(value: str) -> str:
    return re.sub(r"\s*\n\s*", " ", _text(value))


def _key(value: str) -> str:
    if not fold_key(value):
        raise ValueError("a key needs a letter or a digit")
    return _one_line(value)


Text = Annotated[str, AfterValidator(_text)]
Filled = Annotated[str, Field(min_length=1), AfterValidator(_text)]
Name = Annotated[str, Field(min_length=1, max_length=200), AfterValidator(_one_line)]
Key = Annotated[str, Field(min_length=1, max_length=20), AfterValidator(_key)]


def _refuse_repeats(names: Iterable[str], noun: str, listed_in: str) -> None:
    seen: dict[str, str] = {}
    for index, name in enumerate(names):
        folded = name.casefold() if noun == "axis" else fold_key(name)
        if folded in seen:
            spelling = "" if seen[folded] == name else f" (it counts as the same as '{seen[folded]}')"
            raise invalid(f"the {noun} '{name}' is listed twice{spelling}", listed_in, index)
        seen[folded] = name


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)


class UsualAxis(_Part):
    """A choice that papers often leave open on one item."""

    name: Name
    question: Annotated[str, Field(min_length=1), AfterValidator(_one_line)]
    levels: tuple[Name, ...] = ()


class Block(_Part):
    key: Key
    title: Name


class Item(_Part):
    key: Key
    block: Key
    scope: Scope = "system"
    layer: Annotated[str, Field(max_length=40), AfterValidator(_one_line)] = ""
    title: Name
    question: Filled
    anchor_0: Filled
    anchor_1: Filled
    anchor_2: Filled
    not_applicable: Text = ""  # When that answer is allowed. Empty: never.
    example: Text = ""
    cues: tuple[Name, ...] = ()
    axes: Annotated[tuple[UsualAxis, ...], Field(fail_fast=True)] = ()
    minimum_disclosure: bool = False

    @field_validator("scope", mode="before")
    @classmethod
    def _spell_scope(cls, value: Any) -> Any:
        return "_".join(value.casefold().replace("-", " ").split()) if isinstance(value, str) else value

    @field_validator("not_applicable")
    @classmethod
    def _read_never(cls, value: str) -> str:
        # Any text here allows the answer, which is the opposite of what `not_applicable: no` means.
        return "" if value.casefold().rstrip(".") in ("no", "false", "never", "null", "~") else value

    @model_validator(mode="after")
    def _check_axes(self) -> Self:
        _refuse_repeats((axis.name for axis in self.axes), "axis", "axes")
        return self


class Instrument(_Part):
    name: Name
    description: Text = ""
    blocks: Annotated[tuple[Block, ...], Field(min_length=1, fail_fast=True)]
    items: Annotated[tuple[Item, ...], Field(min_length=1, fail_fast=True)]

    @model_validator(mode="after")
    def _check_keys(self) -> Self:
        blocks = [block.key for block in self.blocks]
        _refuse_repeats(blocks, "block", "blocks")
        _refuse_repeats((item.key for item in self.items), "item", "items")
        for index, item in enumerate(self.items):
            if item.block not in blocks:
                cause = f"item {item.key} is in block '{item.block}', but the blocks are {', '.join(blocks)}"
                raise invalid(cause, "items", index, "block")
        return self


def instrument_sha256(instrument: Instrument) -> str:
    """A digest of the content alone, whatever the layout of the file that held it.

    Fields at their default are left out, so that a new optional field cannot change a digest that was published.
    """
    content = instrument.model_dump(mode="json", exclude_defaults=True)
    return hashlib.sha256(json.dumps(content, sort_keys=True, separators=(",", ":")).encode()).hexdigest()
