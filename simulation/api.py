"""The names that programs outside this package may rely on."""

from simulation.protocol.instrument import Block, Instrument, Item, Scope, UsualAxis, fold_key

__all__ = ["Block", "Instrument", "Item", "Scope", "UsualAxis", "fold_key"]
