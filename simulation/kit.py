"""Everything that a plugin needs, in one import."""

from simulation.core.actions import Action, ActionContext, Call, Choice
from simulation.core.components import (
    FAILED,
    AgentComponent,
    CohortProvider,
    CohortRequest,
    Executor,
    Instrument,
    Metric,
    Module,
    Policy,
    Selection,
    Transition,
    Turn,
)
from simulation.core.decisions import Cost, Decision, DecisionContext, Failure, Note, Provider, Request, ask
from simulation.core.draws import Draws, Generator, Ids
from simulation.core.effects import Append, Change, Create, Delete, Effect, EnvSet, Inc, Set, SetColumn
from simulation.core.errors import Paused, Refused
from simulation.core.log import EventLog
from simulation.core.registry import Adapter, Context, PlacedSpec, Registry
from simulation.core.result import Result
from simulation.core.scenario import ExecutorSpec, MetricSpec, Options, Population, Run, Scenario, Spec, Step
from simulation.core.world import Column, View
from simulation.plugins.rules import RuleProvider, rule_provider

__all__ = [
    "Action",
    "ActionContext",
    "Adapter",
    "AgentComponent",
    "Append",
    "Call",
    "Change",
    "Choice",
    "CohortProvider",
    "CohortRequest",
    "Column",
    "Context",
    "Cost",
    "Create",
    "Decision",
    "DecisionContext",
    "Delete",
    "Draws",
    "Effect",
    "EnvSet",
    "EventLog",
    "Executor",
    "ExecutorSpec",
    "FAILED",
    "Failure",
    "Generator",
    "Ids",
    "Inc",
    "Instrument",
    "Metric",
    "MetricSpec",
    "Module",
    "Note",
    "Options",
    "Paused",
    "PlacedSpec",
    "Policy",
    "Population",
    "Provider",
    "Refused",
    "Registry",
    "Request",
    "Result",
    "RuleProvider",
    "Run",
    "Scenario",
    "Selection",
    "Set",
    "SetColumn",
    "Spec",
    "Step",
    "Transition",
    "Turn",
    "View",
    "ask",
    "rule_provider",
]
