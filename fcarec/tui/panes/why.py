"""The Why pane: the counts and the parts that make up a score."""

from fcarec.model.recommendations import Explanation, Neighbour, Part, Recommendation
from fcarec.model.text import some
from fcarec.tui.advice import Counted, counted_part, reason_items
from fcarec.tui.cells import Span, Titles, without_year
from fcarec.tui.data_source import DataSource, attribute_text, capitalised, lift_text
from fcarec.tui.panes.pane import Pane
from fcarec.tui.panes.recommended import score
from fcarec.tui.state import Items
from fcarec.tui.table_data import PAGE, Column, Gauge, Prose, Row, TableData, pages_of
from fcarec.tui.view_data import ViewData

_LEAST_ROWS = 12


class Why(Pane):
    """Each row's value is the group that the part counted: its items, or a `Counted`."""

    WEIGHT = 3

    @classmethod
    def data_for(cls, view: ViewData) -> TableData:
        if view.why is None or view.chosen is None:
            return TableData()
        if view.why.neighbours:
            return _neighbours(view.source, view.why)
        return _parts(view.source, view.chosen, view.why)

    def rows_wanted(self, room: int) -> int:
        """The same for any reason, so that the list above holds still while the cursor moves."""
        return max(room // 3, _LEAST_ROWS) if self.whole.title else 0


def _parts(source: DataSource, chosen: Recommendation, why: Explanation) -> TableData:
    largest = max((abs(part.contribution) for part in why.parts), default=0)
    people = source.words.people

    def row(part: Part) -> Row:
        adds = ("+" if part.contribution >= 0 else "−") + score(abs(part.contribution), largest)
        names = _premise(source, part)
        note = part.note if part.premise or part.attribute else ""
        lift = lift_text(part.lift) if part.count else ""
        cells = (
            Span(adds, "good" if part.contribution >= 0 else "bad"),
            names,
            Span(note, "muted"),
            f"{part.count:,}/{part.premise_count:,}",
            Span(lift, "muted"),
        )
        sentence = (
            f"{adds} from {names}{f' ({note})' if note else ''}: {part.count:,} of these"
            f" {part.premise_count:,} {people} have it{lift and f', {lift} the usual share'}."
        )
        items = reason_items(chosen, why) if part is counted else part.premise
        group: Items | Counted = items
        if part.attribute:  # only an attribute of items has a note, which names the user's items
            group = Counted(part.attribute, bool(part.note), part.premise_count)
        return Row(group, cells, sentence, item=next(iter(items), None))

    counted = counted_part(chosen, why)
    titles = source.names(counted.premise).titles if counted else ()
    above: list[Prose | Gauge] = [Prose(f"{chosen.reason}.", titles=titles)]
    if counted and (counted.premise or counted.attribute) and counted.count:
        above.append(Gauge(f"These {people}", counted.confidence, stressed=True))
        above.append(Gauge("Everyone", counted.confidence / counted.lift))
    more = pages_of(why.parts, row)
    return TableData(
        title=f"Why {why.title}?",
        brief_title=f"Why {without_year(why.title)}?",
        columns=(
            Column("Adds", right=True),
            Column("Because of", grow=3),
            Column(grow=3, min_width=90),
            Column("Have it", right=True),
            Column("vs all", right=True, min_width=46),
        ),
        rows=more(source, 0, PAGE),
        total=len(why.parts),
        more=more,
        key=(why.user, why.item),
        above=tuple(above),
        legend=() if why.score is None else (f"adds up to {score(why.score, why.score)}",),
    )


def _premise(source: DataSource, part: Part) -> Titles:
    if part.attribute:
        return Titles((attribute_text(part.attribute),), 1)
    return source.names(part.premise, part.note or "everyone")


def _neighbours(source: DataSource, why: Explanation) -> TableData:
    def row(other: Neighbour) -> Row:
        rating = "" if other.rating is None else f"{other.rating:g}"
        names = source.names(other.common)
        sentence = (
            f"{capitalised(source.user_label(other.user))} (similarity {other.similarity:.2f})"
            f" {source.words.verb} it{f' {rating}' if rating else ''}, and shares {names}."
        )
        cells = (other.user, f"{other.similarity:.2f}", rating, f"{len(other.common):,}", names)
        return Row(other.common, cells, sentence, user=other.user)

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
