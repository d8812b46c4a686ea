"""The window: a side bar of pages over one catalogue."""

from collections.abc import Callable
from functools import partial
from gettext import gettext as tr

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QMainWindow, QStackedWidget, QToolButton, QVBoxLayout, QWidget

from app import wording
from app.gui.compare.page import ComparePage
from app.gui.grade.page import GradePage
from app.gui.inspect.page import InspectPage
from app.gui.lab.page import LabPage
from app.gui.match.page import MatchPage
from app.gui.memory import recall, remember
from app.gui.menus import Menus
from app.gui.page import Loss, Page, ask_about
from app.gui.session import Session
from app.gui.stock.page import StockPage
from app.gui.theme import icon
from app.gui.widgets.activity import Activity
from app.gui.widgets.dialog import tell
from app.gui.widgets.text import Label
from app.gui.worker import Worker
from app.service.shop import Shop, default_folder
from index.model.records import Product

FIRST_SIZE = QSize(1360, 800)
QUIET_MS = 3000


class Window(QMainWindow):
    catalogue_wanted = Signal(object)
    """The folder of another catalogue, to open in this one's place."""

    def __init__(self, shop: Shop) -> None:
        super().__init__()
        self.setWindowTitle("" if shop.folder == default_folder() else shop.folder.name)
        self.session = Session(shop, self)
        self.match = MatchPage(self.session)
        self.compare = ComparePage(self.session)
        self.stock = StockPage(self.session)
        self.grade = GradePage(self.session)
        self.inspect = InspectPage(self.session)
        self.lab = LabPage(self.session)
        self.pages = QStackedWidget()
        in_order = (self.match, self.compare, self.stock, self.grade, self.inspect, self.lab)
        self.tabs: dict[Page, QToolButton] = {page: QToolButton() for page in in_order}
        self.count = Label(role="quiet")
        self.count.setContentsMargins(10, 0, 0, 0)
        long_work = [*(worker for page in self.tabs for worker in page.long_work), self.session.importing]
        self._refitter = Worker(self)
        self.activities = {worker: Activity(worker) for worker in (*long_work, self._refitter)}
        self._refit_when_quiet = QTimer(self, interval=QUIET_MS, singleShot=True)
        self.menus = Menus(self, self.session, list(self.tabs))
        self._lay_out()

        self.menus.page_wanted.connect(self.turn_to)
        self.menus.quit_wanted.connect(lambda: self.leave(self.close))
        self.menus.catalogues.chosen.connect(lambda folder: self.leave(partial(self.catalogue_wanted.emit, folder)))
        self.match.stock_wanted.connect(partial(self.turn_to, self.stock))
        self.compare.stock_wanted.connect(partial(self.turn_to, self.stock))
        self.session.alike_wanted.connect(self._look_for_alike)
        self.session.product_wanted.connect(lambda: self.turn_to(self.stock))
        self.session.failed.connect(partial(tell, self, tr("That could not be done")))
        self.session.changed.connect(self._follow_catalogue)
        self._refit_when_quiet.timeout.connect(self._refit)
        self.turn_to(self.match)
        if not self.restoreGeometry(QByteArray.fromBase64(recall("geometry", "").encode())):
            self.resize(FIRST_SIZE.boundedTo(self.screen().availableSize() * 0.96))

    def turn_to(self, page: Page) -> None:
        self.tabs[page].setChecked(True)
        for each, tab in self.tabs.items():
            tab.setFocusPolicy(Qt.FocusPolicy.TabFocus if each is page else Qt.FocusPolicy.NoFocus)
        self.pages.setCurrentWidget(page)
        self.menus.offer(page)
        page.setFocus()

    def leave(self, then: Callable[[], object]) -> None:
        """Ask first if that would stop an import or lose a page's work."""
        ask_about(self, self._losses(), then)

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous() and self._losses():
            event.ignore()
            self.leave(self.close)
            return
        remember("geometry", bytes(self.saveGeometry().toBase64().data()).decode())
        self.hide()
        for timer in self.findChildren(QTimer):
            timer.stop()
        workers = self.findChildren(Worker)
        for worker in workers:
            worker.cancel()
        for worker in workers:
            worker.stop()
        super().closeEvent(event)

    def _losses(self) -> list[Loss]:
        losses = [loss for page in self.tabs for loss in page.losses()]
        if self.session.importing.is_busy:
            advice = tr("What has been added so far is kept, and adding the same files again continues from there.")
            losses.append(Loss(tr("Stock is still being added"), advice, tr("Stop adding")))
        return losses

    def _lay_out(self) -> None:
        bar = QFrame()
        bar.setObjectName("sidebar")
        tabs = QVBoxLayout(bar)
        tabs.setContentsMargins(6, 10, 6, 10)
        for page, tab in self.tabs.items():
            tab.setCheckable(True)
            tab.setAutoExclusive(True)
            tab.setText(page.title)
            tab.setIcon(icon(page.icon_name))
            tab.setIconSize(QSize(24, 24))
            tab.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            tab.clicked.connect(partial(self.turn_to, page))
            tabs.addWidget(tab)
            self.pages.addWidget(page)
        tabs.addStretch()
        self.setCentralWidget(centre := QWidget())
        body = QHBoxLayout(centre)
        body.setContentsMargins(0, 0, 0, 0)
        body.setSpacing(0)
        body.addWidget(bar)
        body.addWidget(self.pages, stretch=1)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().addWidget(self.count)
        for activity in self.activities.values():
            self.statusBar().addPermanentWidget(activity)

    def _look_for_alike(self, product: Product) -> None:
        self.match.look_for_alike(product)
        self.turn_to(self.match)

    def _follow_catalogue(self) -> None:
        self.count.setText(wording.products(self.session.state.count))
        self._refit_when_quiet.start()

    def _refit(self) -> None:
        # If this fails, the next search meets the same trouble and reports it.
        self._refitter.replace(self.session.shop.refit())
