"""The object that `fcarec.open` returns."""

from typing import Self

from fcarec.api.audience import audience
from fcarec.api.browse import concepts, lattices, rules
from fcarec.api.build import build, update
from fcarec.api.check import check
from fcarec.api.concept import concept, related
from fcarec.api.derive import derive
from fcarec.api.due import due, due_all
from fcarec.api.evaluate import evaluate
from fcarec.api.explain import explain, predict
from fcarec.api.export import export
from fcarec.api.handle import Handle
from fcarec.api.hasse import hasse
from fcarec.api.implications import implications
from fcarec.api.import_ import import_
from fcarec.api.keywords import checks_keywords
from fcarec.api.lists import attributes, history, items, title, users
from fcarec.api.maintain import forget, hide
from fcarec.api.recommend import rank_all, recommend, recommend_all
from fcarec.api.report import report
from fcarec.api.segments import segment_members, segments
from fcarec.api.similar import similar, similar_all
from fcarec.api.status import info
from fcarec.api.themes import theme_pairs, theme_paths
from fcarec.api.warm import warm


@checks_keywords
class Database(Handle):
    """Every verb, bound to one file. It may be shared between threads."""

    import_ = import_
    build = build
    update = update
    hide = hide
    forget = forget
    derive = derive
    export = export
    report = report

    recommend = recommend
    recommend_all = recommend_all
    rank_all = rank_all
    similar = similar
    similar_all = similar_all
    audience = audience
    due = due
    due_all = due_all
    explain = explain
    predict = predict
    evaluate = evaluate

    concept = concept
    related = related
    hasse = hasse
    concepts = concepts
    segments = segments
    segment_members = segment_members
    rules = rules
    implications = implications
    lattices = lattices
    theme_paths = theme_paths
    theme_pairs = theme_pairs

    users = users
    items = items
    history = history
    title = title
    attributes = attributes
    info = info
    check = check
    warm = warm

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
