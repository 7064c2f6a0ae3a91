"""An instrument's file, whether it comes alone, beside tables or in a release."""

from coding.errors import BadFile
from coding.limits import Limit
from simulation.api import Instrument, InstrumentError, load_instrument


def read_instrument(file: str, text: str) -> Instrument:
    Limit.INSTRUMENT.hold(file, len(text.encode()))
    try:
        instrument = load_instrument(text)
    except InstrumentError as error:
        raise BadFile(file, error.line, error.cause) from None
    Limit.ITEMS.hold(file, len(instrument.items))
    return instrument
