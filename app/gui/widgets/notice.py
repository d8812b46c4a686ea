"""What a page shows in place of content: what is the matter, and what to do next."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QVBoxLayout

from app.gui.theme import icon
from app.gui.widgets.text import Label, primary_button


class Notice(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("notice")
        self._icon = QLabel()
        self.title = Label(role="title")
        self.advice = Label(role="quiet")
        self.button = primary_button("")

        layout = QVBoxLayout(self)
        layout.setContentsMargins(32, 24, 32, 24)
        layout.setSpacing(10)
        layout.addStretch()
        for label in (self._icon, self.title, self.advice):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
            label.setWordWrap(True)
            layout.addWidget(label)
        layout.addSpacing(6)
        layout.addWidget(self.button, alignment=Qt.AlignmentFlag.AlignCenter)
        layout.addStretch()

    def say(self, icon_name: str, title: str, advice: str = "", button: str = "") -> None:
        self._icon.setPixmap(icon(icon_name).pixmap(48, 48))
        self.title.setText(title)
        self.advice.setText(advice)
        self.button.setText(button)
        self.button.setVisible(bool(button))
