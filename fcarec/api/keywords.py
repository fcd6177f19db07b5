"""A keyword that a verb does not take is a `UsageError`, like a wrong option of a command."""

import difflib
import functools
import inspect
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import fields
from typing import Any, TypeVar

from fcarec.errors import UsageError

T = TypeVar("T")


def check_keywords(verb: str, given: Iterable[str], known: Collection[str]) -> None:
    for name in given:
        if name not in known:
            near = difflib.get_close_matches(name, known, 1)
            hint = f"Did you mean {near[0]}?" if near else f"It takes {', '.join(known) or 'none'}."
            raise UsageError(f"{verb} has no option {name!r}.", hint)


def options_from(kind: type[T], given: Mapping[str, Any], verb: str) -> T:
    """A verb's `**options` as the dataclass that declares them."""
    check_keywords(verb, given, [field.name for field in fields(kind)])  # type: ignore[arg-type]
    return kind(**given)


def checks_keywords(cls: type[T]) -> type[T]:
    """Check the keywords of a class's verbs. One with `**options` checks those itself."""
    for name, verb in list(vars(cls).items()):
        if inspect.isfunction(verb) and not name.startswith("_"):
            setattr(cls, name, _checked(name, verb))
    return cls


def _checked(name: str, verb: Callable[..., T]) -> Callable[..., T]:
    spec = inspect.getfullargspec(verb)
    if spec.varkw:
        return verb
    known = [*spec.args[1:], *spec.kwonlyargs]

    @functools.wraps(verb)
    def checked(*args: Any, **keywords: Any) -> T:
        check_keywords(name, keywords, known)
        return verb(*args, **keywords)

    return checked
