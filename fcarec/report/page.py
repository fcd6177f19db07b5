"""Fills the templates. Every value is escaped, so users' text stays text."""

import math
from datetime import date

from jinja2 import Environment, PackageLoader, StrictUndefined

from fcarec.model.recommendations import MIN_USERS
from fcarec.model.text import printable, some
from fcarec.report.content import Content
from fcarec.report.trial import FEWEST_USERS


def render(content: Content) -> str:
    templates = Environment(
        loader=PackageLoader("fcarec.report"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_without_controls,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {
        "number": "{:,}".format,
        "percent": _percent,
        "day": _day,
        "some": some,
        "axis_top": _axis_top,
    }
    page = templates.get_template("page.html")
    return page.render(vars(content), fewest=MIN_USERS, fewest_scored=FEWEST_USERS)


def _without_controls(value: object) -> object:
    """What a macro returns is a subclass of `str`, and has been through here already."""
    return printable(value) if type(value) is str else value


def _percent(share: float) -> str:
    """Whole numbers, except where that would read as none or all."""
    if 0 < share < 0.0005:
        return "under 0.1%"
    if 0.995 <= share < 1:
        return "over 99%"
    return f"{share:.1%}" if 0 < share < 0.01 else f"{share:.0%}"


def _day(day: date) -> str:
    return f"{day.day} {day:%B} {day.year}"


def _axis_top(highest: float) -> int:
    """A round number to end an axis at, whose half is whole and round too."""
    scale = 10 ** int(math.log10(max(highest, 1)))
    tops = (tenths * scale // 10 for tenths in (10, 12, 16, 20, 30, 40, 50, 60, 80, 100))
    return int(next(top for top in tops if top >= max(highest, 2) and top % 2 == 0))
