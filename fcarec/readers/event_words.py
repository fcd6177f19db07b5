"""What the words in the event column of a log mean."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from fcarec.errors import InputError, option
from fcarec.model.importing import EVENT_KINDS
from fcarec.model.values import ERROR_CELLS, NO, YES
from fcarec.readers import names
from fcarec.readers.plan import Plan

INTERESTS = ("view", "cart", "wish")

_WORDS = {
    "purchase": """purchase purchases purchased buy buys bought order orders ordered sale sales sold
        transaction payment paid pay conversion alipay ordercompleted completedorder orderplaced
        placeorder placedorder orderedproduct productpurchased purchasecomplete checkoutcompleted
        checkoutcomplete ecommercepurchase inapppurchase""",
    "rating": "rating ratings rate rated review reviewed productreviewed",
    "view": """view views viewed pv pageview pageviews pageviewed click clicks clicked visit detail
        browse viewitem itemview itemviewed viewproduct viewedproduct productview productviewed
        viewcontent productdetail detailview detailpageview selectitem selectcontent productclick
        productclicked looked""",
    "cart": """cart carts basket addtocart addedtocart addtobasket addedtobasket addtobag addcart
        cartadd add2cart atc productadded productaddedtocart viewcart cartviewed begincheckout
        initiatecheckout checkoutstarted startedcheckout addpaymentinfo addshippinginfo""",
    "wish": """wish wishlist wishlisted addtowishlist addedtowishlist wishlistadd
        productaddedtowishlist fav favorite favourite favorited favourited addtofavorites
        addtofavourites like liked save saved saveforlater bookmark bookmarked collect""",
    "return": """return returns returned refund refunds refunded orderrefunded cancel cancelled
        canceled cancellation ordercancelled ordercanceled cancelledorder refundedorder""",
    "ignore": """removefromcart removedfromcart removefrombasket cartremove removecart
        productremoved productremovedfromcart removefromwishlist productremovedfromwishlist
        impression impressions viewitemlist productlistviewed viewpromotion selectpromotion search
        viewsearchresults sessionstart firstvisit userengagement scroll login logout signup""",
}
_KINDS = {word: kind for kind, listed in _WORDS.items() for word in listed.split()}
# After one of these, a return ends a loan and takes nothing back.
_LOANS = {"borrow", "borrowed", "loan", "lend", "checkout", "rent", "rental", "rented", "issue"}
_BUYING = {"purchase", "purchased", "buy", "bought"}
_ACTIONS = ("addto", "addedto", "removefrom", "viewitem", "productview", "productadd", "pageview")
_MOST_KINDS = 30  # a column with more words is text, in which an event's word may occur by chance
_MOST_NAMED = 8


def kind_of(word: str, given: Mapping[str, str]) -> str | None:
    own = {_key(each): kind for each, kind in given.items()}
    return own.get(_key(word)) or _KINDS.get(_key(word))


def are_events(values: Sequence[str], given: Mapping[str, str], *, is_likely: bool) -> bool:
    """`is_likely` is for a heading such as `type`, which needs less from its values.

    `Cart` and `Sale` may be kinds of goods, so it takes a word that only a log would have.
    """
    kinds = {word: kind_of(word, given) for word in set(values)}
    known = sum(kinds[word] is not None for word in values)
    if any(kind and _key(word).startswith(_ACTIONS) for word, kind in kinds.items()):
        return is_likely or len(kinds) <= _MOST_KINDS
    is_plain = any(kind == "view" or _key(word) in _BUYING for word, kind in kinds.items())
    if is_likely:
        return is_plain or (known == len(values) and "purchase" in kinds.values())
    is_bought = any(_key(word) in _BUYING for word in kinds) and len(kinds) <= _MOST_NAMED
    is_mixed = sum(kind is not None for kind in kinds.values()) > 1 and len(kinds) <= _MOST_KINDS
    return is_plain and (2 * known > len(values) or is_bought or is_mixed)


def is_buying(heading: str) -> bool:
    return names.plain(heading).removeprefix("is") in _BUYING | {
        "purchases",
        "converted",
        "ordered",
    }


def flag_kinds(heading: str, values: Sequence[str]) -> dict[str, str]:
    """What the values mean, if the column says whether or how often: `purchased`, `clicked`."""
    is_looking = names.plain(heading).removeprefix("is") in ("click", "clicked", "viewed")
    is_flag = all(value.lower() in YES | NO or value.isdecimal() for value in values)
    if not (is_flag and (is_looking or is_buying(heading))):
        return {}
    yes, no = ("view", "ignore") if is_looking else ("purchase", "view")
    return {value: no if value.lower() in NO else yes for value in values}


def settle_events(plan: Plan) -> None:
    """Give every word in the whole column its meaning, or stop."""
    at, given = plan.columns["event"], plan.options.event_kinds()
    counts = {word: n for word, n in plan.values_in(at).items() if word not in ERROR_CELLS}
    if not counts:  # where earlier files had words there, its rows are now bad ones
        if not (plan.earlier and plan.earlier.columns.get("event") == at):
            del plan.columns["event"]
        return
    given = flag_kinds(plan.heading("event"), [*counts]) | given
    kinds = {word: kind_of(word, given) for word in counts}
    if _LOANS.intersection(map(_key, [*counts, *given])):
        own = set(map(_key, given))
        kinds |= {word: None for word in kinds if kinds[word] == "return" and _key(word) not in own}
    if unknown := [word for word, kind in kinds.items() if kind is None]:
        raise _unknown(plan, unknown, counts)
    plan.meanings["event"] = {word: kind for word, kind in kinds.items() if kind}
    by_kind = defaultdict(list)
    for word, kind in sorted(plan.meanings["event"].items()):
        by_kind[kind].append(word)
    listed = (f"{kind} = {', '.join(by_kind[kind])}" for kind in EVENT_KINDS if kind in by_kind)
    plan.notes.append(f"Events: {'; '.join(listed)}.")


def _key(word: str) -> str:
    return (
        word.strip().removesuffix(".0")
        if word.strip("-+ .").isdecimal()
        else names.plain(word) or word
    )


def _unknown(plan: Plan, words: Sequence[str], counts: Mapping[str, int]) -> InputError:
    listed = ", ".join(f"{word[:40]!r} ({counts[word]:,})" for word in words[:_MOST_NAMED])
    more = f" and {len(words) - _MOST_NAMED:,} more" * (len(words) > _MOST_NAMED)
    return InputError(
        f"In {plan.name}, the event column {plan.label(plan.columns['event'])!r} has words whose "
        f"meaning is not known: {listed}{more}.",
        f"Give each a kind, as in {option('events', words[0] + '=view')}. The kinds are "
        f"{', '.join(EVENT_KINDS)}. If the column is not about events, use "
        f"{option('event_column', 'none')}.",
    )
