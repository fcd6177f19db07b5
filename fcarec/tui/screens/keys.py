"""The main screen's keys. The key bar, the help and the palette are all made from these."""

from textual.binding import Binding, BindingType


def _key(key: str, action: str, label: str, meaning: str, show: bool = True) -> Binding:
    # With priority, a dialog opens before the next key is read, so fast typing lands in it.
    return Binding(key, action, label, show=show, tooltip=meaning, priority=True)


KEYS: list[BindingType] = [
    _key("tab", "next_pane", "Pane", "Move to the next pane"),
    _key("right", "cross(1)", "Right", "Move to the panes on the right", show=False),
    _key("left", "cross(-1)", "Left", "Move to the panes on the left", show=False),
    _key("backspace", "back", "Back", "Go back to where you were"),
    _key("slash", "search", "Find", "Narrow this list by typing. A capital letter starts too"),
    _key("v", "home('segments')", "Map", "Show the segments: the groups that stand out"),
    _key("u", "home('users')", "User", "Pick another user"),
    _key("d", "diagram", "Diagram", "Draw the groups, and walk the drawing"),
    _key("space", "shop", "Shop", "Show the row's audience, its similar items, and what is due"),
    _key("w", "what_if", "What if", "Add or drop items, and watch the ranking move"),
    _key("m", "pick_method", "Method", "Rank by another method"),
    _key("r", "browse('Rules')", "Rules", "Browse the rules"),
    _key("i", "home('items')", "Item", "Find an item, and go to all who have it"),
    _key("x", "covers", "Covers", "Step by the exact covers, or by telling items again"),
    _key("e", "export", "Export", "Save the recommendations, the group or the diagram"),
    _key("c", "compare", "Compare", "Compare the methods side by side"),
    _key("f", "filter", "Filter", "Recommend only items with an attribute, such as a genre"),
    _key("g", "for_group", "For group", "Recommend from this group, or for the user again"),
    _key("p", "pick_member", "Members", "List who is in this group, and pick one"),
    _key("s", "statistics", "Stats", "Show what stands out about this group"),
    _key("colon", "app.command_palette", "Commands", "Search all the commands by name"),
    _key("l", "browse('Lattices')", "Lattices", "Browse the lattices and all stored groups"),
    _key("t", "browse('Themes')", "Themes", "Browse the themes, and the tastes that go together"),
    _key("o", "own_group", "Own group", "Go to the user's own group: all of their items"),
    _key("0", "top", "Everyone", "Go to the broadest group", show=False),
    _key("plus,a", "add", "Add an item", "What if they had one more item?", show=False),
    _key("n", "new_basket", "New basket", "Start from an empty basket", show=False),
    _key("escape", "end_what_if", "End what if", "Undo all of the what-if"),
    _key("b", "app.build", "Build", "Build the model, or bring it up to date", show=False),
]
