"""The dark and light colour themes, and the named text styles."""

from textual.theme import Theme

DARK = Theme(
    name="fcarec-dark",
    primary="#5fb3f0",
    secondary="#8f9bb3",
    accent="#f0b35f",
    success="#6fd08c",
    warning="#f0b35f",
    error="#f2797b",
    foreground="#dde3ee",
    background="#12161f",
    surface="#1a202c",
    panel="#242c3c",
)
LIGHT = Theme(
    name="fcarec-light",
    primary="#1668b8",
    secondary="#5b667a",
    accent="#b35f00",
    success="#1c8a44",
    warning="#b35f00",
    error="#c73535",
    foreground="#1d2430",
    background="#fbfaf7",
    surface="#f1efe9",
    panel="#e3e1da",
    dark=False,
)

# Not component classes in the stylesheet: Textual matches those again for every widget on each
# change of focus, size or screen, which took a third of the time to the first paint.
TINTS = {
    "plain": "$foreground",
    "muted": "$foreground 65%",
    "track": "$foreground 25%",
    "strong": "bold $foreground",
    "accent": "$text-primary",
    "key": "bold $text-accent",
    "good": "$text-success",
    "bad": "$text-error",
    "cursor": "bold $foreground on $primary 30%",
    "resting": "on $foreground 7%",
    "wire": "$foreground 45%",
    "lit": "$text-primary",
    "across": "$text-primary",
    "node": "$foreground on $panel",
    "users": "italic $text-success on $panel",
    "here": "bold $text-accent on $accent 20%",
    "selected": "bold reverse $text-primary",
}
