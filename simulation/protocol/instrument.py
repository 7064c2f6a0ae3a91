"""What an instrument is: blocks of items, each scored 0, 1 or 2."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

Scope = Literal["system", "role", "call_site"]


def fold_key(key: str) -> str:
    """The form in which item keys are compared, so that `db6` is `DB-6`."""
    return "".join(character for character in key.casefold() if character.isalnum())


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)


class UsualAxis(_Part):
    """A choice that papers often leave open on one item."""

    name: str
    question: str
    levels: tuple[str, ...] = ()


class Block(_Part):
    key: str
    title: str


class Item(_Part):
    key: str
    block: str
    scope: Scope = "system"
    layer: str = ""
    title: str
    question: str
    anchor_0: str
    anchor_1: str
    anchor_2: str
    not_applicable: str = ""  # When that answer is allowed. Empty: never.
    example: str = ""
    cues: tuple[str, ...] = ()
    axes: tuple[UsualAxis, ...] = ()
    minimum_disclosure: bool = False


class Instrument(_Part):
    name: str
    description: str = ""
    blocks: tuple[Block, ...]
    items: tuple[Item, ...]
