"""The Why pane: the counts and the parts that make up a score."""

from fcarec.model.recommendations import Explanation, Neighbour, Part
from fcarec.model.text import some
from fcarec.tui.cells import Span, without_year
from fcarec.tui.data_source import DataSource, capitalised, lift_text
from fcarec.tui.panes.pane import Pane
from fcarec.tui.panes.recommended import score
from fcarec.tui.table_data import Column, Gauge, Prose, Row, TableData, pages_of
from fcarec.tui.view_data import ViewData


class Why(Pane):
    """Each row's value is the items of the concept that the reason comes from."""

    @classmethod
    def data_for(cls, view: ViewData) -> TableData:
        if view.why is None:
            return TableData(title="Why?", empty="The reasons for a recommendation appear here.")
        return reasons(view.source, view.why)


def reasons(source: DataSource, why: Explanation) -> TableData:
    return _neighbours(source, why) if why.neighbours else _parts(source, why)


def _parts(source: DataSource, why: Explanation) -> TableData:
    largest = max((abs(part.contribution) for part in why.parts), default=0)
    people = source.words.people

    def row(part: Part) -> Row:
        adds = ("+" if part.contribution >= 0 else "−") + score(abs(part.contribution), largest)
        names = source.names(part.premise, part.note or "everyone")
        cells = (
            Span(adds, "good" if part.contribution >= 0 else "bad"),
            names,
            Span(part.note if part.premise else "", "muted"),
            f"{part.count:,}/{part.premise_count:,}",
            Span(lift_text(part.lift), "muted"),
        )
        note = f" ({part.note})" if part.note and part.premise else ""
        sentence = (
            f"{adds} from {names}{note}: {part.count:,} of these {part.premise_count:,}"
            f" {people} have it, {lift_text(part.lift)} the usual share."
        )
        return Row(part.premise, cells, sentence)

    above: tuple[Prose | Gauge, ...] = (Prose(f"{why.reason}."),)
    if (group := why.supporting) and group.premise:
        above = (
            Prose(f"{group.text}.", titles=source.names(group.premise).titles),
            Gauge(f"These {people}", group.count / max(group.premise_count, 1), stressed=True),
            Gauge("Everyone", group.item_count / max(group.users, 1)),
        )
    more = pages_of(why.parts, row)
    return TableData(
        title=f"Why {why.title}?",
        brief_title=f"Why {without_year(why.title)}?",
        columns=(
            Column("Adds", right=True),
            Column("Because of", grow=3),
            Column(grow=3, min_width=110),
            Column("Have it", right=True),
            Column("vs all", right=True, min_width=46),
        ),
        rows=more(source, 0),
        total=len(why.parts),
        more=more,
        key=(why.user, why.item),
        above=above,
        legend=() if why.score is None else (f"adds up to {score(why.score, why.score)}",),
    )


def _neighbours(source: DataSource, why: Explanation) -> TableData:
    def row(other: Neighbour) -> Row:
        rating = "" if other.rating is None else f"{other.rating:g}"
        names = source.names(other.common)
        sentence = (
            f"{capitalised(source.user_label(other.user))} (similarity {other.similarity:.2f})"
            f" {source.words.verb} it{f' {rating}' if rating else ''}, and shares {names}."
        )
        cells = (other.user, f"{other.similarity:.2f}", rating, f"{len(other.common):,}", names)
        return Row(other.common, cells, sentence)

    above = [Prose(f"{why.reason}.")]
    if own := [part for part in why.parts if not part.premise]:
        votes = sum(part.contribution for part in why.parts if part.premise)
        terms = [(part.contribution, part.note) for part in own]
        terms.insert(1, (votes, f"from {some(len(why.neighbours), 'neighbour')}"))
        added = " ".join(f"{'−' if term < 0 else '+'} {abs(term):.2f} {of}" for term, of in terms)
        above.append(Prose(f"{why.score:.2f} = {added.removeprefix('+ ')}.", "muted"))
    return TableData(
        title=f"Why {why.title}?",
        brief_title=f"Why {without_year(why.title)}?",
        columns=(
            Column(capitalised(source.user_noun), grow=1),
            Column("Alike", right=True),
            Column("Gave it", right=True),
            Column("Shared", right=True),
            Column(grow=4, min_width=50),
        ),
        rows=list(map(row, why.neighbours)),
        key=(why.user, why.item),
        above=tuple(above),
    )
