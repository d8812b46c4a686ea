"""The right side of Match: cards, four at a time, or a notice in their place."""

from collections.abc import Sequence
from functools import partial
from gettext import gettext as tr
from itertools import pairwise

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QPushButton, QScrollArea, QStackedWidget, QVBoxLayout, QWidget

from app.gui.match.amount_field import AmountField
from app.gui.match.card import MatchCard
from app.gui.stock_pictures import StockPictures
from app.gui.widgets.notice import Notice
from app.gui.widgets.text import Label, Line
from descriptors.matching import SHOWN
from index.model.answers import Match

COLUMNS = 2
GAP = 10


class MatchResults(QWidget):
    opened = Signal(int)
    """The place of the match to look at closely."""
    alike_wanted = Signal(object)

    def __init__(self, pictures: StockPictures, buttons: Sequence[QPushButton]) -> None:
        super().__init__()
        self._pictures = pictures
        self.matches: Sequence[Match] = []
        self.cards: list[MatchCard] = []
        self.headline = Line(role="title")
        self.note = Label(role="quiet")
        self.note.setWordWrap(True)
        self.notice = Notice()
        self.needed = AmountField()
        self._area = _CardArea()

        self._stack = QStackedWidget()
        self._stack.addWidget(self.notice)
        self._stack.addWidget(self._area)
        foot = QHBoxLayout()
        foot.addWidget(self.needed)
        foot.addStretch()
        for button in buttons:
            foot.addWidget(button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.headline)
        layout.addWidget(self.note)
        layout.addWidget(self._stack, stretch=1)
        layout.addLayout(foot)

        self.needed.changed.connect(self._deal)

    def say(self, icon: str, title: str, advice: str = "", button: str = "") -> None:
        self.show_matches(tr("Nearest products"), [])
        self.notice.say(icon, title, advice, button)

    def show_matches(self, headline: str, matches: Sequence[Match], note: str = "") -> None:
        self.headline.setText(headline)
        self.note.setText(note)
        self.note.setVisible(bool(note))
        self._stack.setCurrentWidget(self._area if matches else self.notice)
        if matches != self.matches:
            had = len(self.matches)
            self.matches = matches
            self._deal()
            if len(matches) > had >= SHOWN:
                QTimer.singleShot(0, self, partial(self._area.scroll_to_row, had // COLUMNS))

    def _deal(self) -> None:
        focused = next((place for place, card in enumerate(self.cards) if card.hasFocus()), None)
        amount = self.needed.amount
        self.cards = [
            MatchCard(rank, match, amount, self._pictures) for rank, match in enumerate(self.matches, start=1)
        ]
        for place, card in enumerate(self.cards):
            card.opened.connect(partial(self.opened.emit, place))
            card.alike.clicked.connect(partial(self._ask_for_alike, card.match))
        self._area.hold(self.cards)
        stops = [stop for card in self.cards for stop in (card, card.alike)]
        for earlier, later in pairwise([self.notice.button, *stops, self.needed.quantity]):
            self.setTabOrder(earlier, later)
        if focused is not None and focused < len(self.cards):
            self.cards[focused].setFocus()

    def _ask_for_alike(self, match: Match) -> None:
        self.alike_wanted.emit(match.product)


class _CardArea(QScrollArea):
    """Two rows fill it, however few or many cards there are."""

    def __init__(self) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._cards: Sequence[MatchCard] = []
        self._grid = QGridLayout(content := QWidget())
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(GAP)
        self._grid.setAlignment(Qt.AlignmentFlag.AlignTop)
        for column in range(COLUMNS):
            self._grid.setColumnStretch(column, 1)
        self.setWidget(content)

    def hold(self, cards: Sequence[MatchCard]) -> None:
        for card in self._cards:
            card.hide()
            card.deleteLater()
        self._cards = cards
        for place, card in enumerate(cards):
            self._grid.addWidget(card, *divmod(place, COLUMNS))
            card.show()
        for start in range(0, len(cards), COLUMNS):
            row = [card.caption for card in cards[start : start + COLUMNS]]
            tallest = max(caption.sizeHint().height() for caption in row)
            for caption in row:
                caption.setFixedHeight(tallest)
        self._fit_cards()

    def scroll_to_row(self, row: int) -> None:
        if row * COLUMNS < len(self._cards):
            self.verticalScrollBar().setValue(self._cards[row * COLUMNS].y())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_cards()

    def _fit_cards(self) -> None:
        for card in self._cards:
            card.setFixedHeight(max((self.height() - GAP) // 2, card.minimumSizeHint().height()))
