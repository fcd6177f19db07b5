"""From a file, or a draft of one, to the `Training` that a build would start from."""

from fcarec.arrays import Events
from fcarec.arrays.terms import terms_of
from fcarec.jobs import Job
from fcarec.methods.training import Training
from fcarec.methods.weighted.catalogue import Catalogue
from fcarec.model.settings import BuildSettings
from fcarec.store import attributes
from fcarec.store.events import shape
from fcarec.store.file import Store
from fcarec.store.settings import SCALE


def training_of(store: Store, events: Events, settings: BuildSettings, job: Job) -> Training:
    """The events may be those of an earlier state, with fewer users and items than the file."""
    scale, catalogue = SCALE.get(store), None
    if settings.rules:
        users, items = shape(store)
        titles = store.arrays("load/items")["title"].tolist()[: events.rows.width]
        terms = terms_of(attributes.load(store, "item", items), titles)
        catalogue = Catalogue(terms, attributes.load(store, "user", users))
    return Training(events, settings, job, catalogue, (scale[0], scale[1]) if scale else None)
