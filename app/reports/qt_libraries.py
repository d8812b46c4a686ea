"""The system libraries that Qt needs on Linux. Without one it would abort, and name none."""

import ctypes
import sys
from gettext import gettext as tr

from index.model.errors import UnavailableError

TO_DRAW = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11.so.6": "libx11-6",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
"""Each with its package on Debian and Ubuntu."""
FOR_X11 = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


class CannotDrawError(UnavailableError):
    """The message says what to install."""


def require_libraries(libraries: dict[str, str] = TO_DRAW) -> None:
    if sys.platform == "linux" and (lacking := [name for name in libraries if not _loads(name)]):
        message = tr("This computer lacks {libraries}. On Debian or Ubuntu, run: sudo apt-get install {packages}")
        packages = " ".join(libraries[name] for name in lacking)
        raise CannotDrawError(message.format(libraries=", ".join(lacking), packages=packages))


def _loads(name: str) -> bool:
    try:
        ctypes.CDLL(name)
    except OSError:
        return False
    return True


def start_drawing() -> None:
    """Let a command draw, with or without a screen."""
    require_libraries()
    from PySide6.QtGui import QFontDatabase
    from PySide6.QtWidgets import QApplication

    if QApplication.instance() is None:
        # A desktop's own theme would still ask for a screen. Elsewhere only the native platform finds the fonts.
        offscreen = ["-platform", "offscreen", "-platformtheme", "generic"] if sys.platform == "linux" else []
        QApplication(["swatchmatch", *offscreen])
    if not QFontDatabase.families():
        raise CannotDrawError(tr("Saving a sheet needs a font. On Debian or Ubuntu, install fonts-dejavu-core."))
