"""One provider for the three ways to decide, so that a scenario changes between them with one setting."""

from dataclasses import replace
from typing import Literal

from pydantic import PositiveInt

from simulation.core.components import CohortProvider
from simulation.core.decisions import Provider
from simulation.core.registry import Context, PlacedSpec
from simulation.core.scenario import Options
from simulation.plugins.naming_game.providers import TableProvider
from simulation.plugins.naming_game.tabulated import Tabulated

SAMPLES = 20


class PlayerOptions(Options):
    # Left out: live where a model is named, and otherwise by `table`.
    decide: Literal["published", "tabulated", "live"] | None = None
    model: str | None = None
    call_site: str
    samples: PositiveInt = SAMPLES
    table: str = "claude"
    seeds_per_resample: PositiveInt | None = None


def player(spec: PlacedSpec, ctx: Context) -> Provider | CohortProvider:
    options = spec.parsed(PlayerOptions)
    way = options.decide or ("live" if options.model else "published")
    if way == "published":
        if options.model:
            raise spec.error("decide", f"a published policy would never ask {options.model}; choose live or tabulated")
        return TableProvider(replace(spec, options=options.model_dump(include={"table", "seeds_per_resample"})), ctx)
    if not options.model:
        raise spec.error("model", f"{way} decisions need a model: set params.model and params.endpoint")
    if options.table != PlayerOptions.model_fields["table"].default:
        raise spec.error("table", f"{options.model} decides, so {options.table} would never be read; drop one of them")
    if way == "live":
        return ctx.registry.providers.get("llm", spec.path)(
            replace(spec, options={"call_site": options.call_site}), ctx
        )
    return Tabulated(spec, ctx, options.call_site, options.samples)
