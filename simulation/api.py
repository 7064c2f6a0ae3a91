"""The names that programs outside this package may rely on."""

from simulation.core.errors import Paused, PluginError, ScenarioError, SimulationError, described
from simulation.core.limits import UPLOAD_LIMITS, Size
from simulation.core.replay import inspect, replay
from simulation.core.result import Result
from simulation.core.scenario import Scenario, read_scenario
from simulation.core.tracing import decisions, neighbours
from simulation.core.yaml_file import explain
from simulation.examples import example
from simulation.llm.backends.scripted import Scripted
from simulation.llm.calls import ModelCall, Reply, storable
from simulation.llm.endpoints import Endpoint, Price, configured_endpoints
from simulation.llm.gateway import Gateway
from simulation.llm.limit import Limit, Outcome, Pace
from simulation.llm.recordings import Budget, Ledger, Obstacle, Usage, write_recordings
from simulation.llm.trial import try_model
from simulation.multiverse.arms import Arm, arms_of, probed
from simulation.multiverse.experiment import (
    begin_folder,
    finish_folder,
    probe_arm,
    run_multiverse,
    run_probes,
    summary_of,
    use_calls_of,
)
from simulation.multiverse.explaining import explain_decision
from simulation.multiverse.figures import over_time
from simulation.multiverse.forecast import forecast
from simulation.multiverse.loading import find_plan
from simulation.multiverse.plan import Plan
from simulation.multiverse.portable import dump_arms, dump_plan, load_arms, load_plan
from simulation.multiverse.previews import preview
from simulation.multiverse.report import findings_html, findings_style, report_html, runs_csv
from simulation.multiverse.settings import Catalogue, Setting, catalogue_of
from simulation.multiverse.single import estimate_run, resume_run, run_scenario
from simulation.multiverse.statistics import wilson
from simulation.multiverse.store import ArmRuns, Store
from simulation.multiverse.sweep import Sweep, run_sweep
from simulation.multiverse.tasks import Task, bootstrap_tasks, run_tasks
from simulation.multiverse.wording import figure, headline, span
from simulation.multiverse.workers import MOST_LIVE_RUNS, endpoints_of, runs_at_once
from simulation.plugins import default_registry
from simulation.plugins.naming_game.published import PUBLISHED_POLICIES
from simulation.plugins.naming_game.tabulated import NotInTable
from simulation.protocol.appendix import render_specification
from simulation.protocol.check import Check, Entry, check_specification, request
from simulation.protocol.checklist import Checklist, CodedScore, checklist_of, checklist_of_scores, render_checklist
from simulation.protocol.describing import specification_of, specification_of_run
from simulation.protocol.diff import Difference, diff_specifications
from simulation.protocol.formats import Format
from simulation.protocol.instrument import Block, Instrument, Item, Scope, UsualAxis, fold_key, instrument_sha256
from simulation.protocol.instrument_file import InstrumentError, dump_instrument, load_instrument, shipped_instrument
from simulation.protocol.json_schema import specification_schema
from simulation.protocol.places import ELEMENTS, RECORDS, Element, Place, item_places
from simulation.protocol.preview import Preview, preview_prompt
from simulation.protocol.running import scenario_of, why_it_cannot_run
from simulation.protocol.specification import Gap, NotApplicable, Note, Specification
from simulation.protocol.specification_file import (
    SpecificationError,
    document_text,
    dump_specification,
    read_document,
    read_specification,
    shipped_specification,
)
from simulation.uploads import read_uploaded, read_uploaded_plan
from simulation.uploads.checking import check_uploaded, confine, server_registry
from simulation.uploads.offered import offered_plans, offered_scenarios

__all__ = [
    "shipped_specification",
    "render_specification",
    "Format",
    "Checklist",
    "CodedScore",
    "checklist_of",
    "checklist_of_scores",
    "render_checklist",
    "Difference",
    "diff_specifications",
    "specification_schema",
    "Preview",
    "preview_prompt",
    "why_it_cannot_run",
    "Specification",
    "SpecificationError",
    "Gap",
    "Note",
    "NotApplicable",
    "read_specification",
    "read_document",
    "RECORDS",
    "document_text",
    "request",
    "Size",
    "dump_specification",
    "ELEMENTS",
    "Element",
    "Place",
    "item_places",
    "Check",
    "Entry",
    "check_specification",
    "scenario_of",
    "specification_of",
    "specification_of_run",
    "UPLOAD_LIMITS",
    "check_uploaded",
    "confine",
    "offered_plans",
    "offered_scenarios",
    "read_uploaded",
    "read_uploaded_plan",
    "server_registry",
    "Budget",
    "Endpoint",
    "Gateway",
    "Ledger",
    "Limit",
    "ModelCall",
    "Obstacle",
    "Outcome",
    "Pace",
    "Price",
    "Reply",
    "Usage",
    "write_recordings",
    "configured_endpoints",
    "storable",
    "try_model",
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
    "wilson",
    "Plan",
    "find_plan",
    "forecast",
    "preview",
    "Catalogue",
    "Setting",
    "catalogue_of",
    "run_multiverse",
    "run_probes",
    "described",
    "Arm",
    "arms_of",
    "probed",
    "begin_folder",
    "finish_folder",
    "probe_arm",
    "summary_of",
    "use_calls_of",
    "dump_arms",
    "dump_plan",
    "load_arms",
    "load_plan",
    "ArmRuns",
    "Store",
    "Task",
    "bootstrap_tasks",
    "run_tasks",
    "MOST_LIVE_RUNS",
    "endpoints_of",
    "runs_at_once",
    "NotInTable",
    "decisions",
    "neighbours",
    "explain_decision",
    "over_time",
    "findings_html",
    "findings_style",
    "report_html",
    "runs_csv",
    "figure",
    "headline",
    "span",
]
