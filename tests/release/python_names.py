"""The Python package's public interface, as one fact a line."""

import dataclasses
import enum
import importlib
import inspect
import typing

MODULES = ["forcewin", "forcewin.ray"]
PROTOCOLS = {"__bool__", "__call__", "__len__", "_repr_html_"}


def facts():
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            yield from _value(f"{module.__name__}.{name}", getattr(module, name))


def _value(name, value):
    yield f"{name} exists"
    if typing.get_origin(value) is typing.Literal:
        yield from (f"{name} includes {word!r}" for word in typing.get_args(value))
    elif inspect.isclass(value):
        yield from _class(name, value)
    elif callable(value):
        yield from _parameters(name, value)
    elif isinstance(value, int):
        yield f"{name} equals {int(value)}"


def _class(name, cls):
    for base in cls.__mro__[1:-1]:
        if base.__module__ == "builtins" or base.__module__.startswith("forcewin"):
            yield f"{name} derives from {base.__name__}"
    if issubclass(cls, enum.Enum):
        for member, value in cls.__members__.items():
            yield f"{name}.{member} equals {value.value!r}"
        return
    fields = dataclasses.fields(cls) if dataclasses.is_dataclass(cls) else ()
    yield from (f"{name} has the field {field.name}" for field in fields)
    # The dataclasses are results, which may gain fields that have no default.
    yield from _parameters(name, cls, lists_required=not fields)
    for member in sorted(set(dir(cls)) - set(dir(Exception)) - {field.name for field in fields}):
        if not member.startswith("_") or member in PROTOCOLS:
            yield from _value(f"{name}.{member}", getattr(cls, member))


def _parameters(name, function, lists_required=True):
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        # A native class need not have a signature.
        return
    for index, each in enumerate(each for each in parameters if each.name != "self"):
        if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY):
            yield f"{name} takes {each.name} by name"
        if each.kind in (each.POSITIONAL_OR_KEYWORD, each.POSITIONAL_ONLY):
            yield f"{name} takes {each.name} as argument {index}"
        if each.default is not each.empty:
            yield f"{name} defaults {each.name} to {each.default!r}"
        elif lists_required and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            yield f"{name} requires {each.name}"
