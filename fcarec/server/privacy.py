"""What the server keeps to itself: users' ids, and whatever fewer than three users share."""

from dataclasses import replace

from fcarec.api.database import Database
from fcarec.errors import FcarecError, UnknownError
from fcarec.model.concepts import Concept
from fcarec.model.recommendations import MIN_USERS


class WithheldError(FcarecError):
    """The answer would tell about users whom the request is not for."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause, "The server answers this only as `fcarec serve --show-users`.")


def private_concept(db: Database, items: list[str], users: list[str], n: int) -> Concept:
    """A concept without its users, and without the steps and themes of one or two of them."""
    try:
        concept = db.concept(items, users, n)
    except UnknownError:
        if users:  # the usual error suggests other users' ids
            raise UnknownError("A user or an item is not known.") from None
        raise
    if concept.count < MIN_USERS:
        raise WithheldError(f"This group has fewer than {MIN_USERS} users.")
    narrower = tuple(step for step in concept.narrower if step.count >= MIN_USERS)
    related = tuple(item for item in concept.related if item.count >= MIN_USERS)
    return replace(
        concept,
        users=(),
        narrower=narrower,
        related=related,
        user_themes=tuple(theme for theme in concept.user_themes if theme.count >= MIN_USERS),
    )
