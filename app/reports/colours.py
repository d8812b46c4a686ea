"""The colours of paper, which are also the window's light theme."""

from dataclasses import dataclass

from PySide6.QtGui import QColor

from descriptors.pictures.picture import NEUTRAL_GREY

SURROUND = QColor(NEUTRAL_GREY, NEUTRAL_GREY, NEUTRAL_GREY)


@dataclass(frozen=True)
class Theme:
    window: str
    surface: str
    line: str
    text: str
    quiet: str
    accent: str
    on_accent: str
    tint: str
    good: str
    caution: str
    problem: str
    tick: str
    """The icon that shows on the accent colour."""


LIGHT = Theme(
    "#f2f2f2",
    "#ffffff",
    "#d4d4d4",
    "#1d1d1d",
    "#636363",
    "#176b66",
    "#ffffff",
    "#dcecea",
    "#1c6b2f",
    "#8a5300",
    "#b3261e",
    "tick-light",
)
