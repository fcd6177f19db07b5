"""The `fcarec` command: parse, call the library, print."""

import gc


def main() -> None:
    # Starting up makes many objects and no garbage, so looking for some only costs time.
    gc.set_threshold(200_000)
    from fcarec.cli.app import run

    try:
        run()
    finally:
        gc.freeze()  # nor is it worth a last search on the way out
