"""The `fcarec` command: parse, call the library, print."""


def main() -> None:
    from fcarec.cli.app import run

    run()
