"""The options of `RecommendOptions`, as options of the commands."""

from collections.abc import Callable
from inspect import Parameter
from typing import Annotated, Any

import typer

from fcarec.cli.options import Command, with_parameters
from fcarec.errors import as_flag
from fcarec.methods.registry import MethodName
from fcarec.model.options import DEFAULTS, About, options_of


def takes_options(verb: str) -> Callable[[Command], Command]:
    """Give a command the options of a verb, gathered as its parameter `options`."""
    offered = [_parameter(name, about) for name, about in options_of(verb).items() if about.kind]
    return with_parameters("options", offered, dict)


def _parameter(name: str, about: About) -> Parameter:
    kind: Any = MethodName if name == "method" else list[str] if about.kind is list else about.kind
    default = None if about.kind is list else getattr(DEFAULTS, name)
    option = typer.Option(
        as_flag(name), help=about.help, metavar=about.metavar, rich_help_panel=about.topic
    )
    annotation: Any = Annotated[kind | None, option]
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
