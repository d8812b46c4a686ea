"""The inspectors that a catalogue provides: one for each product's sound photos, and the trained ones, by name."""

from gettext import gettext as tr

from descriptors.analysis.inspection import saving
from descriptors.analysis.inspection.surface import read_surface
from descriptors.analysis.inspection.teaching import Teaching
from descriptors.analysis.inspection.untrained import MOST_SOUND_PHOTOS, Untrained, untrained
from descriptors.pictures.reading import UnreadablePictureError
from descriptors.tasks import Task
from index.model.errors import CatalogueError, LostPhotoError
from index.model.records import Product
from index.store.catalogue import Catalogue
from index.store.saved_items import Kind, Works


def against_product(catalogue: Catalogue, product: Product) -> Task[Untrained]:
    """Its faces are taken to be sound. Room scenes are no faces."""
    sku, faces = product.details.sku, product.faces[:MOST_SOUND_PHOTOS]
    if not faces:
        raise CatalogueError(tr("{} has no photo of the material to judge against.").format(sku))
    try:
        sound = [read_surface(catalogue.originals.path(face.original)) for face in faces]
        return (yield from untrained(sound))
    except UnreadablePictureError as error:
        raise LostPhotoError(tr("A photo of {sku} cannot be used: {cause}.").format(sku=sku, cause=error)) from error


class Inspectors(Works):
    def __init__(self, catalogue: Catalogue) -> None:
        super().__init__(catalogue, Kind.INSPECTOR)

    def keep(self, name: str, teaching: Teaching, *, replace: bool = False) -> None:
        self.save(name, saving.dumps(teaching), teaching.kinds, replace=replace)

    def teaching(self, name: str) -> Teaching:
        return saving.loads(self.load(name))
