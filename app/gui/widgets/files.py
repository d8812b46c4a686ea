"""Files that the user picks, drops or pastes."""

from pathlib import Path

from PySide6.QtCore import QCoreApplication, QMimeData

from descriptors.reading import SUFFIXES


def local_paths(data: QMimeData) -> list[Path]:
    """Web addresses are left out: nothing is ever fetched."""
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def picture_filter() -> str:
    patterns = " ".join(f"*{suffix} *{suffix.upper()}" for suffix in SUFFIXES)
    return QCoreApplication.translate("files", "Pictures ({});;All files (*)").format(patterns)
