"""The rows of the table `settings`, each with a type and a default."""

from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar, cast

T = TypeVar("T")


class HasSettings(Protocol):
    settings: dict[str, Any]


class RecordsSettings(HasSettings, Protocol):
    def record(self, name: str, value: Any) -> None: ...


@dataclass(frozen=True)
class Setting(Generic[T]):
    """Declare one beside the code that uses it. Its value must survive a trip through JSON."""

    name: str
    default: T

    def get(self, store: HasSettings) -> T:
        value = store.settings.get(self.name)
        return self.default if value is None else cast("T", value)

    def set(self, draft: RecordsSettings, value: T) -> None:
        """Setting the value that it already has is no change, and causes no write."""
        if value != self.get(draft):
            draft.record(self.name, value)


FORMAT_VERSION = Setting[int]("fcarec_format", 0)

SCHEMA = Setting[int]("schema", 0)
"""The checksum of the definitions that the file was written with."""

STORED_NAMES = Setting[dict[str, str] | None]("stored_names", None)
"""Each of fcarec's tables and views, and its name in this file. All others are the owner's."""

BATCH = Setting[int]("batch", 0)
"""The number of the last change that a model depends on. Each event has that of its import."""

REMOVED_IN = Setting[int]("removed_in", 0)
"""The last batch that took something away, so that earlier states can no longer be told."""

KIND = Setting[str]("kind", "ratings")
"""What the events are, as a key of `WORDS`."""

SCALE = Setting[list[float] | None]("scale", None)
"""The lowest and the highest rating, where they were given."""
