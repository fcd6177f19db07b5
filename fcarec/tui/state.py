"""The state of the main screen: user, group, method and filters. Keys replace it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

Items = tuple[str, ...]


@dataclass(frozen=True)
class State:
    user: str | None = None  # None for a basket that starts empty
    path: Items | None = ()  # the concept's items, as walked; None is "behind `chosen`"
    added: Items = ()  # what if
    dropped: Items = ()
    method: str = "auto"
    where: tuple[tuple[str, str], ...] = ()  # attributes and their values
    for_group: bool = False  # rank from the concept, rather than for the user
    chosen: str | None = None  # the recommendation to explain; None is the first

    @property
    def is_what_if(self) -> bool:
        return bool(self.added or self.dropped)

    def visiting(self, user: str | None) -> Self:
        """Another user, on the concept behind their first recommendation."""
        return type(self)(user, None if user is not None else (), (), (), self.method, self.where)

    def at(self, items: Sequence[str]) -> Self:
        """The concept of these items. Those already on the path keep their order."""
        wanted = set(items)
        kept = [item for item in self.path or () if item in wanted]
        return replace(self, path=tuple(dict.fromkeys([*kept, *items])))

    def back_to(self, earlier: Self) -> Self:
        """Return to an earlier user and group, keeping the current method and filter."""
        if earlier.user == self.user:
            return replace(self, path=earlier.path)
        return replace(earlier, method=self.method, where=self.where)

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
