"""The state of the main screen: user, group, method and filters. Keys replace it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

Items = tuple[str, ...]


@dataclass(frozen=True)
class State:
    user: str | None = None  # None for a basket that starts empty
    path: Items | None = ()  # the group's items, as walked; None is the group of `chosen`'s reason
    all_ratings: bool = False  # the group counts every rating, despite the build's `min_rating`
    added: Items = ()  # what if
    dropped: Items = ()
    method: str = "auto"
    where: tuple[tuple[str, str], ...] = ()  # attributes and their values
    covers: bool = False  # step by exact covers, rather than by telling items
    for_group: bool | None = None  # rank from the group; None does so if the user is not in it
    chosen: str | None = None  # the recommendation to explain; None is the first

    @property
    def is_what_if(self) -> bool:
        return bool(self.added or self.dropped)

    def visiting(self, user: str | None) -> Self:
        """Another user, in the group behind their first recommendation."""
        path = None if user is not None else ()
        return type(self)(user, path, method=self.method, where=self.where, covers=self.covers)

    def at(self, items: Sequence[str], all_ratings: bool = False) -> Self:
        """The group of these items. Those already on the path keep their order."""
        wanted = set(items)
        kept = [item for item in self.path or () if item in wanted]
        path = tuple(dict.fromkeys([*kept, *items]))
        return replace(self, path=path, all_ratings=all_ratings, for_group=self.for_group or None)

    def back_to(self, earlier: Self) -> Self:
        """Return to an earlier user and group, keeping the current method and filter."""
        if earlier.user == self.user:
            moved = self.at((), earlier.all_ratings)
            return self if earlier.path == self.path else replace(moved, path=earlier.path)
        return replace(earlier, method=self.method, where=self.where, covers=self.covers)

    def adding(self, item: str, is_own: bool) -> Self:
        if is_own:
            return replace(self, dropped=_without(self.dropped, item))
        return replace(self, added=(*_without(self.added, item), item))

    def toggling(self, item: str) -> Self:
        """Take back an added item; drop one of the user's own, or restore it."""
        if item in self.added:
            return replace(self, added=_without(self.added, item))
        if item in self.dropped:
            return replace(self, dropped=_without(self.dropped, item))
        return replace(self, dropped=(*self.dropped, item))

    def filtering(self, label: tuple[str, str] | None) -> Self:
        """Turn one attribute value on or off; None turns them all off."""
        if label is None:
            return replace(self, where=())
        kept = tuple(other for other in self.where if other != label)
        return replace(self, where=kept if label in self.where else (*kept, label))


def _without(items: Items, item: str) -> Items:
    return tuple(other for other in items if other != item)
