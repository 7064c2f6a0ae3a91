"""The names that programs outside this package may rely on."""

from simulation.core.yaml_file import explain
from simulation.protocol.instrument import Block, Instrument, Item, Scope, UsualAxis, fold_key, instrument_sha256
from simulation.protocol.instrument_file import InstrumentError, dump_instrument, load_instrument, shipped_instrument

__all__ = [
    "Block",
    "Instrument",
    "Item",
    "Scope",
    "UsualAxis",
    "explain",
    "fold_key",
    "InstrumentError",
    "dump_instrument",
    "instrument_sha256",
    "load_instrument",
    "shipped_instrument",
]
