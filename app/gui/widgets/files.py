"""Files that the user picks, drops or pastes. Each `purpose` opens in the folder where it was last left."""

from datetime import date
from gettext import gettext as tr
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QFileDialog, QWidget

from app.gui.memory import recall, remember
from descriptors.pictures.reading import SUFFIXES


def local_paths(data: QMimeData) -> list[Path]:
    """Web addresses are left out: nothing is ever fetched."""
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def choose_pictures(parent: QWidget, title: str, purpose: str) -> list[Path]:
    patterns = " ".join(f"*{suffix} *{suffix.upper()}" for suffix in SUFFIXES)
    kinds = f"{tr('Pictures')} ({patterns});;{tr('All files')} (*)"
    names, _ = QFileDialog.getOpenFileNames(parent, title, _last_folder(purpose), kinds)
    return [path for name in names if (path := _chosen(name, purpose))]


def choose_file(parent: QWidget, title: str, purpose: str, kinds: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, title, _last_folder(purpose), f"{kinds};;{tr('All files')} (*)")
    return _chosen(name, purpose)


def choose_folder(parent: QWidget, title: str, purpose: str) -> Path | None:
    return _chosen(QFileDialog.getExistingDirectory(parent, title, _last_folder(purpose)), purpose)


def choose_where_to_save(parent: QWidget, title: str, name: str, kinds: dict[str, str]) -> Path | None:
    """`kinds` gives each suffix its label, the default first. `name` has no suffix; the result has one of them."""
    filters = {f"{label} (*{suffix})": suffix for suffix, label in kinds.items()}
    dialog = QFileDialog(parent, title, _last_folder("saving"))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(filters))
    # The dialog adds the suffix itself, so that it asks before overwriting the file that is really written.
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
    dialog.selectFile(name)
    dialog.deleteLater()
    if not dialog.exec():
        return None
    path = Path(dialog.selectedFiles()[0])
    if path.suffix.lower() not in kinds:
        path = path.with_name(path.name + filters[dialog.selectedNameFilter()])
        if path.exists():
            return choose_where_to_save(parent, title, path.name, kinds)
    return _chosen(str(path), "saving")


def _last_folder(purpose: str) -> str:
    return str(recall(f"folders/{purpose}", str(Path.home())))


def _chosen(name: str, purpose: str) -> Path | None:
    if not name:
        return None
    remember(f"folders/{purpose}", str(Path(name).parent))
    return Path(name)


def dated_name(name: str) -> str:
    """For a file of today's, with nothing in it that a file system would refuse."""
    return f"{''.join(c for c in name if c.isalnum() or c in ' -').strip()} {date.today()}"
