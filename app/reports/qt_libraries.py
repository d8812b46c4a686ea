"""The system libraries that Qt needs on Linux. Without one it would abort, and name none."""

import ctypes
import os
import sys
from gettext import gettext as tr

from index.model.errors import CatalogueError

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


class CannotDrawError(CatalogueError):
    """The message says what to install."""


def require_screen() -> None:
    if sys.platform != "linux":
        return
    platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "")
    if not (platform or os.environ.get("DISPLAY")):
        raise CannotDrawError(tr("There is no screen to open a window on. Try: swatchmatch demo --no-window"))
    require_libraries(TO_DRAW | FOR_X11 if platform in ("", "xcb") else TO_DRAW)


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
