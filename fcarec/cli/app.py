"""The list of commands, and how errors and Ctrl-C become exit codes."""

import atexit
import functools
import gc
import io
import logging
import os
import sys
from importlib import import_module
from keyword import iskeyword
from typing import Annotated, Any

import typer
from typer.core import TyperGroup
from typer.main import get_command

from fcarec.cli.options import Command
from fcarec.cli.progress import NoticeHandler, report
from fcarec.errors import IN_COMMAND, FcarecError, UsageError
from fcarec.machine import save_address_space

INTERRUPTED = 130

# Each panel of the help, with its commands and the module of `fcarec.cli` that has each.
PANELS = {
    "Start": {"demo": "explore", "import": "import_", "build": "build", "tui": "explore"},
    "Recommend": {
        "recommend": "recommend",
        "explain": "explain",
        "predict": "explain",
        "similar": "recommend",
        "audience": "campaigns",
        "due": "campaigns",
        "evaluate": "evaluate",
    },
    "Browse": {
        "segments": "segments",
        "concept": "browse",
        "concepts": "browse",
        "rules": "browse",
        "implications": "implications",
        "lattices": "browse",
        "themes": "browse",
        "users": "lists",
        "items": "lists",
        "history": "lists",
    },
    "Maintain": {
        "update": "build",
        "info": "status",
        "check": "status",
        "hide": "maintain",
        "forget": "maintain",
    },
    "Share": {"report": "report", "export": "export", "derive": "maintain", "serve": "serve"},
}
COMMANDS = {name: panel for panel, commands in PANELS.items() for name in commands}


class LazyGroup(TyperGroup):
    """Loads a command when it is asked for, as Click's manual advises for a quick start."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            self.commands = {name: self.get_command(ctx, name) for name in COMMANDS}  # to suggest
            return None
        panel = COMMANDS[cmd_name]
        module = import_module(f"fcarec.cli.{PANELS[panel][cmd_name]}")
        function = getattr(module, f"{cmd_name}_" if iskeyword(cmd_name) else cmd_name)
        single = typer.Typer(add_completion=False, rich_markup_mode="markdown")
        single.command(cmd_name, rich_help_panel=panel)(_guarded(function))
        return get_command(single)


app = typer.Typer(
    cls=LazyGroup, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode="markdown"
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version  # slow enough to delay every command

        print(f"fcarec {version('fcarec')}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """A recommender that can show its reasons. Try `fcarec demo`."""


def _guarded(command: Command) -> Command:
    @functools.wraps(command)
    def guarded(**values: Any) -> None:
        in_command = IN_COMMAND.set(True)
        try:
            command(**values)
            sys.stdout.flush()
        except BrokenPipeError:  # the reader has seen enough, as with `| head`
            os._exit(0)
        except KeyboardInterrupt:
            # Every write has been undone by now; a worker that is compiling cannot be stopped.
            print("Interrupted.", file=sys.stderr, flush=True)
            os._exit(INTERRUPTED)
        except (FcarecError, OSError, MemoryError) as error:
            report(error)
            raise typer.Exit(2 if isinstance(error, UsageError) else 1) from None
        finally:
            IN_COMMAND.reset(in_command)

    return guarded


def main() -> None:
    save_address_space()
    # Searching the imported libraries for garbage, on the way in and on the way out, took over a
    # quarter of a `recommend` or of a small `build`.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        # Whatever locale cron runs in, and in blocks even under PYTHONUNBUFFERED.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", write_through=False)
    log = logging.getLogger("fcarec")
    log.setLevel(logging.INFO)
    log.addHandler(NoticeHandler())
    app(prog_name="fcarec")
