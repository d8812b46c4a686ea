"""Colours, the style sheet and icons. Greys are neutral, since a surround changes how a colour looks."""

from dataclasses import asdict
from pathlib import Path
from string import Template
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QImage, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

import resources
from app.gui.memory import recall, remember
from app.reports.colours import LIGHT, Theme

RESOURCES = Path(resources.__file__).parent
ICONS = RESOURCES / "icons"
ICON_GREY = "#808080"  # Shows on both themes.


DARK = Theme(
    "#1f1f1f",
    "#2b2b2b",
    "#454545",
    "#ededed",
    "#a8a8a8",
    "#62c4bb",
    "#10201e",
    "#27403d",
    "#7fd18f",
    "#f0b95c",
    "#ff9088",
    "tick-dark",
)


def dress(application: QApplication) -> None:
    application.setStyle("Fusion")
    application.setWindowIcon(QIcon(str(ICONS / "swatchmatch.svg")))
    application.styleHints().colorSchemeChanged.connect(_apply_chosen)
    _apply_chosen()


def chosen() -> str:
    """The word light or dark, or nothing to follow the system."""
    return str(recall("theme", ""))


def choose(name: str) -> None:
    remember("theme", name)
    _apply_chosen()


def _apply_chosen() -> None:
    application = cast(QApplication, QApplication.instance())
    of_system = DARK if application.styleHints().colorScheme() == Qt.ColorScheme.Dark else LIGHT
    apply(application, {"light": LIGHT, "dark": DARK}.get(chosen(), of_system))


def apply(application: QApplication, theme: Theme) -> None:
    palette = QPalette(QColor(theme.surface), QColor(theme.window))
    role = QPalette.ColorRole
    for colour, roles in (
        (theme.surface, [role.Base]),
        (theme.tint, [role.AlternateBase]),
        (theme.line, [role.Mid]),
        (theme.text, [role.WindowText, role.Text, role.ButtonText]),
        (theme.quiet, [role.PlaceholderText]),
        (theme.accent, [role.Highlight, role.Accent]),
        (theme.on_accent, [role.HighlightedText]),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.quiet))
    application.setPalette(palette)
    sheet = Template((RESOURCES / "style.qss").read_text(encoding="utf-8"))
    application.setStyleSheet(sheet.substitute(asdict(theme), icons=ICONS.as_posix()))


def icon(name: str) -> QIcon:
    drawing = (ICONS / f"{name}.svg").read_text(encoding="utf-8").replace("currentColor", ICON_GREY)
    image = QImage(192, 192, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(drawing.encode()).render(painter)
    return QIcon(QPixmap.fromImage(image))
