"""Letting a command draw, with or without a screen."""

import sys
from gettext import gettext as tr

from app.reports.qt_libraries import CannotDrawError, require_libraries


def start_drawing() -> None:
    require_libraries()
    from PySide6.QtGui import QFontDatabase
    from PySide6.QtWidgets import QApplication

    if QApplication.instance() is None:
        # A desktop's own theme would still ask for a screen. Elsewhere only the native platform finds the fonts.
        offscreen = ["-platform", "offscreen", "-platformtheme", "generic"] if sys.platform == "linux" else []
        QApplication(["swatchmatch", *offscreen])
    if not QFontDatabase.families():
        raise CannotDrawError(tr("Saving a sheet needs a font. On Debian or Ubuntu, install fonts-dejavu-core."))
