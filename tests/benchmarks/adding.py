"""How well an import points out near-duplicates and room scenes, and how quick its preview is.

    uv run python -m tests.benchmarks.adding rates --swatches FOLDER... --rooms FOLDER
    uv run python -m tests.benchmarks.adding preview

Pictures fall into halves by a checksum of their product's folder (under `stock`) or else of their own name. The
thresholds were chosen on half 0, so `rates` reports half 1. It lists every pair that it finds among the pictures as
they are, since only looking can tell a false alarm from a picture that is there twice.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory
from time import thread_time
from zlib import crc32

from PIL import Image, ImageOps
from PySide6.QtWidgets import QApplication, QWidget

from app.gui import theme
from app.gui.importing.add_dialog import AddDialog
from app.gui.widgets.dialog import tell
from app.gui.widgets.file_pictures import FilePictures
from app.gui.worker import Worker
from descriptors.pictures.reading import read_picture
from descriptors.pictures.scenes import NAMED_ROOM_FROM
from descriptors.tasks import finish
from index.importing.arrivals import ImportReport
from index.importing.checks import UNEVENNESS
from index.importing.photos import add_photos
from index.importing.plan import PhotoPlan
from index.importing.remedies import take_back
from index.importing.sources import PhotoFile, find_files
from index.model.records import Details
from index.store.catalogue import Catalogue

EVERY = 4
LARGE_STOCK, LARGE_DELIVERY = 100_000, 10_000


def cropped(image, left, top, right, bottom):
    return ImageOps.crop(
        image, tuple(int(s * n) for s, n in zip((left, top, right, bottom), image.size * 2, strict=True))
    )


SAVED_AGAIN = {
    "Half the size": (lambda image: image.reduce(2), ".jpg", 85),
    "JPEG at quality 50": (lambda image: image, ".jpg", 50),
    "WebP at quality 75": (lambda image: image, ".webp", 75),
    "A quarter turn": (lambda image: image.rotate(90, expand=True), ".jpg", 85),
    "3% off every side": (lambda image: cropped(image, 0.03, 0.03, 0.03, 0.03), ".jpg", 85),
    "5% off two sides": (lambda image: cropped(image, 0.05, 0, 0, 0.05), ".jpg", 85),
    "10% off one side": (lambda image: cropped(image, 0, 0, 0, 0.1), ".jpg", 85),
}


def is_reported(file):
    return crc32((file.parent.name if file.parent.parent.name == "stock" else file.name).encode()) % 2 == 1


def sources(files):
    return [PhotoFile(file, Details(sku=str(file), name=file.stem)) for file in files]


def deliver(catalogue, files, series="stock"):
    finish(add_photos(catalogue, sources(files), [], report := ImportReport(series)))
    return report.arrivals


def rates(scratch, swatch_folders, room_folder):
    with Catalogue(scratch / "catalogue") as catalogue:
        swatches, rooms = list(find_files(swatch_folders, scratch)), list(find_files([room_folder], scratch))
        deliver(catalogue, [file for file in swatches + rooms if not is_reported(file)])
        for name, files in (("Swatches", swatches), ("Rooms", rooms)):
            arrivals = deliver(catalogue, list(filter(is_reported, files)))
            how_uneven = catalogue.features.get(UNEVENNESS, [each.face.photo.original.hash for each in arrivals])
            print(f"{name}: {len(arrivals)} of {len(files)}; taken for rooms {sum(a.is_likely_room for a in arrivals)}")
            print(f"  if they were named as rooms {(how_uneven >= NAMED_ROOM_FROM).sum()}")
            for each in arrivals:
                if each.repeats:
                    print("  same file" if each.is_same_file else "  repeats", each.file, each.repeats.sku)
                if each.is_likely_room and files is swatches:
                    print("  room", each.file)
        chosen = [file for file in swatches if is_reported(file)][::EVERY]
        for name, (alter, suffix, quality) in SAVED_AGAIN.items():
            copies = [scratch / f"{number}{suffix}" for number in range(len(chosen))]
            for file, copy in zip(chosen, copies, strict=True):
                alter(Image.fromarray(read_picture(file).filled)).save(copy, quality=quality)
            found = [(each.repeats, file) for each, file in zip(deliver(catalogue, copies, name), chosen, strict=True)]
            others = [(file, old.sku) for old, file in found if old and old.sku != str(file)]
            print(f"{name}: {sum(bool(old) for old, _ in found)} of {len(chosen)}; of those, to another file: {others}")
            take_back(catalogue, name)


def preview():
    """How long each step holds the interface thread, painting included."""
    application = QApplication([])
    theme.dress(application)
    files = [Path(f"/delivery/K{number // 3}_{number % 3}.jpg") for number in range(LARGE_DELIVERY)]
    plan = PhotoPlan(files, {f"s{number}": f"S{number}" for number in range(LARGE_STOCK)})
    pictures = FilePictures(application)

    def step(name, act):
        started = thread_time()
        result = act()
        application.processEvents()
        print(f"{name}: {1000 * (thread_time() - started):.0f} ms")
        return result

    (window := QWidget()).show()
    step("(The window, and loading fonts)", lambda: tell(window, "A", "B").close())
    dialog = step("Making", lambda: AddDialog(window, plan, pictures, []))
    step("Showing", dialog.show)
    step("Each file a product", lambda: dialog.rule.setCurrentIndex(0))
    step("To the end", dialog.view.scrollToBottom)
    step("Moving a file", dialog.move_down.trigger)
    step("Selecting all", dialog.view.selectAll)
    step("Marking all", dialog.display_only.trigger)
    step("Moving all", dialog.move_down.trigger)
    pictures.findChild(Worker).stop()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["rates", "preview"])
    parser.add_argument("--swatches", type=Path, nargs="+")
    parser.add_argument("--rooms", type=Path)
    asked = parser.parse_args()
    with TemporaryDirectory() as scratch:
        if asked.what == "rates":
            rates(Path(scratch), asked.swatches, asked.rooms)
        else:
            preview()
