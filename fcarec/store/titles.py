"""Items' titles: a catalogue's if there is one, or else the newest that order lines gave."""

from fcarec.store import model
from fcarec.store.draft import Draft


def from_lines(draft: Draft) -> None:
    """Take in the titles of the incoming rows."""
    draft.rows("titles/from_lines")
    if draft.adopt("line_titles"):
        choose(draft)


def choose(draft: Draft) -> None:
    """Give each item that has titles from order lines the best of them."""
    draft.rows("titles/best")
    model.adopt_input(draft, "titles", "'item', item")


def from_catalogue(draft: Draft) -> None:
    """Take in the titles among the described rows."""
    draft.rows("titles/from_catalogue")
    draft.adopt("line_titles")
    model.adopt_input(draft, "titles", "'item', item")
