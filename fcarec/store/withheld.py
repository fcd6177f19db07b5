"""User attributes that a format 1 file holds although they may single a person out.

They are never loaded, so nothing shows or learns from them. They stay in the table until a file of
users is imported, since the file that they came from may be gone.
"""

from fcarec.model.personal import singles_out
from fcarec.store.file import Store
from fcarec.store.settings import FORMAT_VERSION, Setting

WITHHELD = Setting[list[str] | None]("withheld_attributes", None)


def withheld(store: Store) -> list[str]:
    known = WITHHELD.get(store)
    if known is not None or FORMAT_VERSION.get(store) != 1:
        return known or []
    samples = store.rows("catalogue/user_samples")
    return [name for name, values in samples if singles_out(name, values)]
