"""Jinja's sandbox keeps a template from Python's insides. This one also bounds its time and memory.

Every operation that can make or read something large is charged to a meter, with its size written out: a list that
holds one text a thousand times costs a thousand texts, as printing it would.
"""

import re
from collections.abc import Callable, Collection, ItemsView, Iterator, KeysView, ValuesView
from contextvars import ContextVar
from string import Formatter
from time import monotonic, thread_time
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment, SecurityError
from jinja2.visitor import NodeTransformer

from simulation.core.limits import most, past

# What Python spends on an entry of a list, however short.
_ENTRY = 16
_MOST_BITS = 1024
# No argument of theirs multiplies the result, or else they pass it on to a filter that is metered itself.
_SHRINKING = {"truncate", "default", "d", "get", "int", "float", "map", "select", "reject", "selectattr", "rejectattr"}
_WIDE = re.compile(r"\d{4}|[*{]")
_meter: ContextVar["Meter | None"] = ContextVar("meter", default=None)


class Meter:
    """Shared by all the templates that are rendered inside `with Meter():`. An inner one gives way to an outer."""

    def __init__(self, prompts: int = 1) -> None:
        """With the time of that many prompts, which share the characters of one."""
        self._seconds = prompts * most("template_seconds")

    def __enter__(self) -> "Meter":
        outer = _meter.get()
        self._token = _meter.set(outer or self)
        self._left = most("template_work")
        # The thread's own clock is slow to read, so it starts only once a prompt is unusually slow.
        self._slow_at, self._stop_at = monotonic() + 0.02, 0.0
        return outer or self

    def __exit__(self, *_: object) -> None:
        _meter.reset(self._token)

    def spend(self, characters: int) -> None:
        self._left -= characters
        if self._left < 0:
            raise SecurityError(f"it is {past('template_work')}")
        if monotonic() > self._slow_at:
            self._stop_at = self._stop_at or thread_time() + self._seconds
            if thread_time() > self._stop_at:
                raise SecurityError(f"it is {past('template_seconds')}")


def _charge(value: Any) -> int:
    meter = _meter.get()
    assert meter
    if isinstance(value, str):
        meter.spend(size := len(value) + 1)
        return size
    if isinstance(value, int) and value.bit_length() > _MOST_BITS:
        raise SecurityError("a number is too large")
    meter.spend(size := _ENTRY)
    if isinstance(value, dict):
        return size + sum(map(_charge, value)) + sum(map(_charge, value.values()))
    if isinstance(value, list | tuple | set | KeysView | ValuesView | ItemsView):
        return size + _ENTRY * len(value) + sum(map(_charge, value))
    return size


def _charge_call(name: str, subject: Any, arguments: Collection[Any]) -> None:
    """A result can be as long as the subject times an argument, as in `replace`, `join`, `indent` and `center`."""
    size, sizes = _charge(subject), [_charge(each) for each in arguments]
    if name in _SHRINKING or not isinstance(subject, Collection) and name != "round":
        return
    if name in ("format", "%"):
        if _WIDE.search(str(subject).partition("%")[2].replace("{", "")):
            raise SecurityError("a format cannot have a width of 1,000 or more, or a '*'")
    else:
        sizes = [abs(a) if isinstance(a, int) else each for a, each in zip(arguments, sizes, strict=True)]
    if name == "round" and sum(sizes) > 300 or size * sum(sizes) > most("template_work"):
        raise SecurityError(f"'{name}' could go {past('template_work')}")


def _metered(name: str, function: Any) -> Callable[..., Any]:
    # Taking the context also keeps Jinja from working it out while it compiles, where no meter runs.
    @jinja2.pass_context
    def metered(context: Context, subject: Any, /, *args: Any, **kwargs: Any) -> Any:
        _charge_call(name, subject, [*args, *kwargs.values()])
        if name == "sum" and not all(isinstance(each, int | float | str) for each in [*args, *kwargs.values()]):
            raise SecurityError("'sum' adds only numbers")
        result = context.call(function, subject, *args, **kwargs)
        return _made(context, list(result) if isinstance(result, Iterator) else result)

    return metered


@jinja2.pass_context
def _made(context: Context, value: Any) -> Any:
    _charge(value)
    return value


class _Metering(NodeTransformer):
    """Adds a charge wherever Jinja's compiled code would work without calling the environment."""

    def __init__(self, tree: nodes.Template) -> None:
        self.streamed = set(map(id, _streamed(tree)))

    def generic_visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        if isinstance(node, nodes.Include | nodes.Extends | nodes.Import | nodes.FromImport):
            raise jinja2.TemplateSyntaxError("a template cannot read another file", node.lineno)
        super().generic_visit(node)
        match node:
            case nodes.Output() | nodes.Concat() if id(node) not in self.streamed:
                node.nodes = [_charged(each) for each in node.nodes]
            case nodes.For():
                node.iter = _charged(node.iter)
                each_time = _charged(nodes.Const(True, lineno=node.lineno))
                node.test = node.test and nodes.And(each_time, node.test, lineno=node.lineno)
                node.body.insert(0, nodes.ExprStmt(each_time, lineno=node.lineno))
            case nodes.Operand() if node.op in ("in", "notin") or not isinstance(node.expr, nodes.Const):
                node.expr = _charged(node.expr)
            case nodes.List() | nodes.Dict() | nodes.Tuple(ctx="load") | nodes.Getitem(arg=nodes.Slice()):
                return _charged(node)
        return node


def _streamed(node: nodes.Node) -> Iterator[nodes.Output]:
    """Output that happens once and goes straight to the caller, who counts it more cheaply."""
    for child in node.iter_child_nodes():
        if isinstance(child, nodes.Output):
            yield child
        elif isinstance(child, nodes.If):
            yield from _streamed(child)


def _charged(node: nodes.Node) -> nodes.Expr:
    return nodes.Filter(node, "charged", [], [], None, None, lineno=node.lineno)


class Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset(ImmutableSandboxedEnvironment.default_binop_table)

    def __init__(self) -> None:
        super().__init__(undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True, optimized=False)
        # `lipsum` and `random` draw from a generator that no seed controls. The others can take hours in one call.
        self.globals.clear()
        for name in ("random", "pprint", "striptags", "urlize", "wordwrap"):
            del self.filters[name]
        self.filters = {name: _metered(name, each) for name, each in self.filters.items()} | {"charged": _made}
        self.tests = {name: _metered("default", each) for name, each in self.tests.items()}

    def metered(self, tree: nodes.Template) -> jinja2.Template:
        """Render it inside `with Meter():`, and count its output as it comes."""
        return self.from_string(_Metering(tree).visit(tree).set_environment(self))

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "**" or operator == "*" and not all(isinstance(side, int | float) for side in (left, right)):
            raise SecurityError("powers and repeated text are not allowed")
        _charge_call("%" if operator == "%" else "default", left, [right])
        return super().call_binop(context, operator, left, right)

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        # Jinja passes a loop's and a block's variables along under these names.
        given = [value for name, value in kwargs.items() if name not in ("_loop_vars", "_block_vars")]
        _charge_call(getattr(function, "__name__", ""), getattr(function, "__self__", None), [*args, *given])
        return _made(context, super().call(context, function, *args, **kwargs))

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        makes_bytes = attr in ("encode", "to_bytes", "striptags", "unescape")
        return not makes_bytes and super().is_safe_attribute(obj, attr, value)

    def wrap_str_format(self, value: Any) -> Callable[..., str] | None:
        if (formatted := super().wrap_str_format(value)) is None:
            return None

        def bounded(*args: Any, **kwargs: Any) -> str:
            size = _charge(value.__self__) * _charge([args, kwargs])
            specs = (spec or "" for _, _, spec, _ in Formatter().parse(value.__self__))
            if size > most("template_work") or any(map(_WIDE.search, specs)):
                raise SecurityError(f"'format' could go {past('template_work')}")
            return formatted(*args, **kwargs)

        return bounded

    def getattr(self, obj: Any, attribute: str) -> Any:
        # Otherwise a field called `items` or `values` would print as the dictionary's method.
        return obj[attribute] if isinstance(obj, dict) and attribute in obj else super().getattr(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        _charge(argument)
        return super().getitem(obj, argument)
