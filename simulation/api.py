"""The names that programs outside this package may rely on."""

from simulation.core.errors import Paused, PluginError, ScenarioError, SimulationError
from simulation.core.replay import inspect, replay
from simulation.core.result import Result
from simulation.core.scenario import Scenario, read_scenario
from simulation.core.yaml_file import explain
from simulation.examples import example
from simulation.llm.backends.scripted import Scripted
from simulation.llm.endpoints import Endpoint
from simulation.llm.gateway import Gateway
from simulation.llm.recordings import Budget
from simulation.multiverse.experiment import run_multiverse, run_probes
from simulation.multiverse.forecast import forecast
from simulation.multiverse.loading import find_plan
from simulation.multiverse.naming_game import TableBootstrap, summarise_naming_game
from simulation.multiverse.plan import Plan
from simulation.multiverse.single import estimate_run, resume_run, run_scenario
from simulation.multiverse.sweep import Sweep, run_sweep
from simulation.plugins import default_registry
from simulation.plugins.naming_game.published import PUBLISHED_POLICIES
from simulation.protocol.instrument import Block, Instrument, Item, Scope, UsualAxis, fold_key, instrument_sha256
from simulation.protocol.instrument_file import InstrumentError, dump_instrument, load_instrument, shipped_instrument

__all__ = [
    "Budget",
    "Endpoint",
    "Gateway",
    "Scripted",
    "estimate_run",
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
    "PUBLISHED_POLICIES",
    "Scenario",
    "ScenarioError",
    "SimulationError",
    "Sweep",
    "TableBootstrap",
    "default_registry",
    "example",
    "read_scenario",
    "run_scenario",
    "resume_run",
    "replay",
    "inspect",
    "Result",
    "Paused",
    "PluginError",
    "run_sweep",
    "Plan",
    "find_plan",
    "forecast",
    "run_multiverse",
    "run_probes",
    "summarise_naming_game",
]
