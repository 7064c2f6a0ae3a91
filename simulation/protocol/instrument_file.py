"""Instruments as YAML files, the shipped ODD+LLM among them."""

from functools import cache
from importlib.resources import files

import yaml

from simulation.core.yaml_file import YamlError, YamlFile
from simulation.protocol.instrument import Instrument


class InstrumentError(YamlError):
    """A file that is not an instrument. Has the `line` and the `cause`."""


def load_instrument(text: str) -> Instrument:
    try:
        return YamlFile(text).validate(Instrument)
    except YamlError as error:
        raise InstrumentError(error.line, error.cause) from None


@cache
def shipped_instrument() -> Instrument:
    return load_instrument(files(__package__).joinpath("odd_llm.yaml").read_text(encoding="utf-8"))


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


def _represent_text(dumper: _Dumper, text: str) -> yaml.Node:
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style="|" if "\n" in text else None)


def _represent_list(dumper: _Dumper, entries: list[object]) -> yaml.Node:
    terms = all(isinstance(entry, str) for entry in entries)
    return dumper.represent_sequence("tag:yaml.org,2002:seq", entries, flow_style=terms)


_Dumper.add_representer(str, _represent_text)
_Dumper.add_representer(list, _represent_list)


def dump_instrument(instrument: Instrument) -> str:
    """YAML that loads back as the same instrument, with a blank line between items."""

    def dump(content: object) -> str:
        return yaml.dump(content, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=100)

    content = instrument.model_dump(mode="json", exclude_defaults=True)
    items = content.pop("items")
    return f"{dump(content)}\nitems:\n" + "\n".join(dump([item]) for item in items)
