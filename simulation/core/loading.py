"""Plugins from outside: files named by a scenario or a command, and installed packages."""

import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from threading import Lock
from types import ModuleType
from typing import Any

from simulation.core.errors import PluginError, SimulationError, described
from simulation.core.registry import Registry

ENTRY_POINTS = "forkpoint.plugins"
_MODULE = "forkpoint_plugin_"
_importing = Lock()


def with_plugins(registry: Registry, paths: Iterable[Path]) -> Registry:
    """A copy of the registry with these files' kinds as well. A file that it already has is not loaded again."""
    registry = registry.copy()
    for path in map(Path.resolve, paths):
        if path not in registry.loaded:
            with _blaming(str(path)):
                _register(imported(path), registry)
            registry.loaded.add(path)
    return registry


def register_installed(registry: Registry) -> None:
    for point in _installed():
        with _blaming(f"{point.value} of the package {point.dist.name if point.dist else point.name}"):
            plugin = point.load()
        file = Path(sys.modules[point.module].__file__ or point.module).resolve()
        if file not in registry.loaded:
            with _blaming(str(file)):
                _register(plugin, registry)
            registry.loaded.add(file)


def place_in_plugin(error: BaseException) -> str | None:
    """The innermost line of a plugin file that an exception passed through."""
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if frame.f_globals.get("__name__", "").startswith(_MODULE):
            return f"the plugin {frame.f_code.co_filename}, line {line}"
    return None


@cache
def _installed() -> list[EntryPoint]:
    return sorted(entry_points(group=ENTRY_POINTS), key=lambda point: point.value)


def imported(path: Path) -> ModuleType:
    source = path.read_bytes()
    # Named by content, so that a thousand seeds import a file once and an edited file is never stale.
    name = f"{_MODULE}{sha256(bytes(path) + source).hexdigest()[:16]}"
    with _importing:
        if name not in sys.modules:
            module = sys.modules[name] = ModuleType(name)
            module.__file__ = str(path)
            try:
                exec(compile(source, path, "exec"), vars(module))
            except BaseException:
                del sys.modules[name]
                raise
        return sys.modules[name]


def _register(plugin: Any, registry: Registry) -> None:
    register = plugin if callable(plugin) else getattr(plugin, "register", None)
    if register is None:
        raise PluginError("it has no function register(registry)")
    register(registry)


@contextmanager
def _blaming(plugin: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        # The innermost frame that is the plugin's own, or else not the kernel's or the import system's.
        frames = [f for f in traceback.extract_tb(error.__traceback__) if not f.filename.startswith("<")]
        own = [f", line {frame.lineno}" for frame in frames if frame.filename == plugin]
        other = [f" ({f.filename}, line {f.lineno})" for f in frames[-1:] if f.filename != __file__]
        place = own[-1] if own else "" if isinstance(error, OSError | SimulationError) else "".join(other)
        raise PluginError(f"the plugin {plugin}{place}: {described(error)}") from error
