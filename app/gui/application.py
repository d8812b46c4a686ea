"""Starting and ending the program's window."""

import signal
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
