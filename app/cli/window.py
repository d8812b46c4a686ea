"""Opening the window."""

import os
import sys
from gettext import gettext as tr
from pathlib import Path

from app.reports.qt_libraries import FOR_X11, TO_DRAW, CannotDrawError, require_libraries


def run_window(folder: Path | None, *, demo: bool = False) -> None:
    """Ends the program."""
    require_screen()
    from app.gui.application import open_window

    sys.exit(open_window(folder, demo=demo))


def require_screen() -> None:
    if sys.platform != "linux":
        return
    platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "")
    if not (platform or os.environ.get("DISPLAY")):
        raise CannotDrawError(tr("There is no screen to open a window on. Try: swatchmatch demo --no-window"))
    require_libraries(TO_DRAW | FOR_X11 if platform in ("", "xcb") else TO_DRAW)
