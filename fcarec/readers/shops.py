"""What is known of particular shop systems' exports, beyond what their headings say."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from fcarec.readers import names


@dataclass(frozen=True)
class Shop:
    signs: frozenset[str]  # plain headings that together mark its exports
    columns: dict[str, str] = field(default_factory=dict)  # plain headings, by role
    misleading: frozenset[str] = frozenset()
    date_order: str = ""


_SHOPS = (
    # Shopify calls an order's number its name.
    Shop(frozenset({"name", "lineitemname"}), {"order": "name"}),
    # Etsy writes the month first in every country.
    Shop(frozenset({"saledate", "listingid"}), date_order="mdy"),
    # In WooCommerce's Advanced Order Export, `Item #` counts the lines of an order.
    Shop(
        frozenset({"ordernumber", "item", "itemname", "itemcost"}), misleading=frozenset({"item"})
    ),
)


def shop_of(headings: Sequence[str]) -> Shop:
    plain = set(map(names.plain, headings))
    return next((shop for shop in _SHOPS if shop.signs <= plain), Shop(frozenset()))
