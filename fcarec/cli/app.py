"""The list of commands, and how each of them ends."""

import functools
import io
import logging
import os
import sys
from importlib import import_module
from typing import Annotated, Any

import typer

from fcarec.cli.options import Command
from fcarec.cli.progress import NoticeHandler, report
from fcarec.errors import FcarecError, UsageError

INTERRUPTED = 130

# Each panel of the help, with its commands as module.function.
PANELS = {
    "Start": "explore.demo import_.import_ build.build explore.tui",
    "Recommend": "recommend.recommend explain.explain explain.predict"
    " recommend.similar evaluate.evaluate",
    "Browse": "browse.concept browse.concepts browse.rules browse.lattices browse.themes"
    " lists.users lists.items lists.history",
    "Maintain": "build.update status.info status.check maintain.hide maintain.forget",
    "Share": "export.export maintain.derive serve.serve",
}
COMMANDS = {
    function.rstrip("_"): (panel, module, function)
    for panel, commands in PANELS.items()
    for module, function in (command.split(".") for command in commands.split())
}

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode="markdown")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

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

    return guarded


def _register(name: str) -> None:
    panel, module, function = COMMANDS[name]
    command = getattr(import_module(f"fcarec.cli.{module}"), function)
    app.command(name, rich_help_panel=panel)(_guarded(command))


def run() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        # Whatever locale cron runs in, and in blocks even under PYTHONUNBUFFERED.
        sys.stdout.reconfigure(encoding="utf-8", write_through=False)
    log = logging.getLogger("fcarec")
    log.setLevel(logging.INFO)
    log.addHandler(NoticeHandler())
    # Loading every command would add a twentieth of a second to each.
    for name in COMMANDS.keys() & sys.argv[1:2] or COMMANDS:
        _register(name)
    app(prog_name="fcarec")
