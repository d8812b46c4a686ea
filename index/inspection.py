"""The inspectors that a catalogue provides: one for each product's sound photos, and the trained ones, by name."""

from gettext import gettext as tr

from descriptors.analysis.inspection import saving
from descriptors.analysis.inspection.surface import read_surface
from descriptors.analysis.inspection.teaching import Teaching
from descriptors.analysis.inspection.untrained import MOST_SOUND_PHOTOS, Untrained, untrained
from descriptors.pictures.reading import UnreadablePictureError
from descriptors.tasks import Task
from index.model.errors import LostPhotoError, NotFoundError
from index.model.records import Product, SavedKind
from index.store.catalogue import Catalogue
from index.store.saved_items import SavedItems


def against_product(catalogue: Catalogue, product: Product) -> Task[Untrained]:
    """Its faces are taken to be sound. Room scenes are no faces."""
    sku, faces = product.details.sku, product.faces[:MOST_SOUND_PHOTOS]
    if not faces:
        raise NotFoundError(tr("{} has no photo of the material to judge against.").format(sku))
    try:
        sound = [read_surface(catalogue.originals.path(face.original)) for face in faces]
        return (yield from untrained(sound))
    except UnreadablePictureError as error:
        raise LostPhotoError(tr("A photo of {sku} cannot be used: {cause}.").format(sku=sku, cause=error)) from error


def save_inspector(catalogue: Catalogue, name: str, teaching: Teaching, *, replace: bool) -> None:
    SavedItems(catalogue, SavedKind.INSPECTOR).save(name, saving.dumps(teaching), teaching.kinds, replace=replace)


def teaching_of(catalogue: Catalogue, name: str) -> Teaching:
    """What the saved inspector of that name learns from."""
    return saving.loads(SavedItems(catalogue, SavedKind.INSPECTOR).load(name))
