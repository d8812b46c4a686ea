"""Starting and ending the program's window."""

import os
import signal
import sys
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox

from app.gui.theme import follow_system_theme
from app.gui.window import Window
from app.wording import failure
from index.catalogue import Catalogue
from resources.materials import designs


def open_window(folder: Path, *, demo: bool = False) -> int:
    """Returns the exit status once the window has closed."""
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        print("There is no screen to open a window on. Try: swatchmatch demo --no-window", file=sys.stderr)
        return 1
    application = QApplication(["swatchmatch"])
    follow_system_theme(application)
    try:
        catalogue = Catalogue(folder)
    except Exception as error:
        box = QMessageBox(QMessageBox.Icon.Critical, "Swatchmatch", failure(error))
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.exec()
        return 1
    with catalogue:
        window = Window(catalogue)
        if demo:
            window.start_demo(designs())
        signal.signal(signal.SIGINT, lambda *_: application.quit())
        window.show()
        return application.exec()
