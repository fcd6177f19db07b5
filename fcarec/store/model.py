"""The built model in the file: its record, its lattice and its rule library."""

from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from fcarec.arrays import Codes, Csr, Lattice, Offsets, RuleLibrary
from fcarec.model.settings import BuildSettings
from fcarec.store.arrow import Lists
from fcarec.store.draft import Draft
from fcarec.store.file import Store
from fcarec.store.settings import BATCH, REMOVED_IN, Setting

_MODEL = Setting[dict[str, Any] | None]("model", None)  # a `ModelRecord`
_BUILD = Setting[dict[str, Any] | None]("build", None)  # the `BuildSettings`
BUILDS = Setting[list[dict[str, Any]]]("builds", [])  # each a `PastBuild`, the newest first
_CONTEXT_USERS = Setting[int]("context_users", 0)
_TABLES = (
    "coded_concepts",
    "coded_rules",
    "coded_crosses",
    "coded_weights",
    "coded_premises",
    "coded_segments",
)


@dataclass(frozen=True)
class ModelRecord:
    """What a build leaves in the setting `model`."""

    batch: int  # the newest import that it saw
    users: int  # codes in use at the time
    items: int
    concepts: int
    edges: int
    min_support: int
    method: str
    validated_on: int  # how many ratings there were when the method was chosen
    rules: int = 0
    rule_support: int | None = None
    weights: int = 0
    weighted: dict[str, Any] = field(default_factory=dict)  # what was learned for `weighted`
    validation: dict[str, float] = field(default_factory=dict)
    trials: list[dict[str, Any]] = field(default_factory=list)
    half_life: float | None = None  # of `trending`; None for a model of format 1


def record_of(store: Store) -> ModelRecord | None:
    fields = _MODEL.get(store)
    return ModelRecord(**fields) if fields else None


def settings_of(store: Store) -> BuildSettings | None:
    fields = _BUILD.get(store)
    return BuildSettings(**fields) if fields else None


def is_stale(store: Store) -> bool:
    record = record_of(store)
    return record is None or record.batch != BATCH.get(store)


def mark_stale(draft: Draft, *, removes: bool = False) -> None:
    """Note a change that a model depends on. If it `removes`, the state before it is gone."""
    BATCH.set(draft, BATCH.get(draft) + 1)
    if removes:
        REMOVED_IN.set(draft, BATCH.get(draft))


def adopt_input(draft: Draft, table: str, who: str) -> None:
    """`Draft.adopt` for a table that models are built from. `who` selects a row's kind and id."""
    record, touched = record_of(draft), False
    if record:
        fill = {"table": table, "who": who}
        ((touched,),) = draft.rows(
            "catalogue/touches_model", fill, users=record.users, items=record.items
        )
    if draft.adopt(table):
        mark_stale(draft, removes=touched)


def drop(draft: Draft) -> None:
    """Remove the model. The build settings stay, for `update`."""
    if record_of(draft):
        _MODEL.set(draft, None)
        for table in _TABLES:
            draft.empty(table)


def save_record(draft: Draft, record: ModelRecord, settings: BuildSettings) -> None:
    _MODEL.set(draft, asdict(record))
    _BUILD.set(draft, asdict(settings))


def save_lattice(draft: Draft, lattice: Lattice) -> None:
    draft.lay(
        "coded_concepts",
        id=np.arange(len(lattice), dtype=np.int32),
        items=Lists(lattice.intents.indptr, lattice.intents.indices),
        count=lattice.counts,
        narrower=Lists(lattice.narrower.indptr, lattice.narrower.indices),
    )


def save_rules(draft: Draft, rules: RuleLibrary) -> None:
    draft.lay(
        "coded_rules",
        id=np.arange(len(rules.premises), dtype=np.int32),
        premise=Lists(rules.premises.indptr, rules.premises.indices),
        premise_count=rules.premise_counts,
        items=Lists(rules.consequents.indptr, rules.consequents.indices),
        counts=Lists(rules.consequents.indptr, rules.counts),
    )


def save_crosses(draft: Draft, crosses: Offsets, users: int) -> None:
    """The context's column counts and height, which support and lift refer to."""
    draft.lay("coded_crosses", code=np.arange(len(crosses), dtype=np.int32), count=crosses)
    _CONTEXT_USERS.set(draft, users)


def load_lattice(store: Store, record: ModelRecord) -> Lattice:
    return Lattice(
        load_lists(store, "coded_concepts", "items", record.items),
        _column(store, "coded_concepts", "count"),
        load_lists(store, "coded_concepts", "narrower", record.concepts),
        record.min_support,
    )


def load_rules(store: Store, record: ModelRecord) -> RuleLibrary:
    return RuleLibrary(
        load_lists(store, "coded_rules", "premise", record.items),
        _column(store, "coded_rules", "premise_count"),
        load_lists(store, "coded_rules", "items", record.items),
        load_lists(store, "coded_rules", "counts", record.users + 1).indices,
        record.rule_support or 0,
    )


def load_crosses(store: Store) -> tuple[Codes, int]:
    return _column(store, "coded_crosses", "count"), _CONTEXT_USERS.get(store)


def _column(store: Store, table: str, column: str) -> Codes:
    return store.arrays("load/column", {"table": table, "column": column})["values"]


def load_lists(store: Store, table: str, column: str, width: int) -> Csr:
    names = {"table": table, "column": column}
    sizes = store.arrays("load/list_sizes", names)["sizes"]
    return Csr.from_sizes(sizes, store.arrays("load/list_values", names)["values"], width)
