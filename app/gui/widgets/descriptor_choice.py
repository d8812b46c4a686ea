"""A drop-down list of descriptors that stays short: the recommended ones, then a submenu for each family."""

from functools import partial
from gettext import gettext as tr

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu

from app.gui.widgets.actions import literal
from app.gui.widgets.choice import SteadyChoice
from app.gui.widgets.text import plain_tip
from descriptors.descriptor import Descriptor, Family
from descriptors.registry import DESCRIPTORS, RECOMMENDED, named
from descriptors.variants import bands_of, on_grey, per_channel


class DescriptorChoice(SteadyChoice):
    """Closed, it is a plain list of them all, so the arrow keys and typing a name work as in any other."""

    def __init__(self, accessible_name: str) -> None:
        super().__init__(accessible_name)
        self.menu: QMenu | None = None
        for descriptor in DESCRIPTORS.values():
            self.addItem(descriptor.label, descriptor.name)

    @property
    def descriptor(self) -> Descriptor:
        return named(self.currentData())

    def choose(self, descriptor: Descriptor) -> None:
        """A variant joins the list."""
        if self.findData(descriptor.name) < 0:
            self.addItem(descriptor.label, descriptor.name)
        self.setCurrentIndex(self.findData(descriptor.name))

    def showPopup(self) -> None:
        if self.menu:
            self.menu.deleteLater()
        self.menu = menu = QMenu(self, toolTipsVisible=True)
        menu.setAccessibleName(self.accessibleName())
        menu.setMinimumWidth(self.width())
        # Or the click on the box that closes the menu would open it again.
        menu.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
        chosen = self.descriptor
        first = RECOMMENDED if chosen in RECOMMENDED else (*RECOMMENDED, chosen)
        entries = self._list(menu, *first)
        menu.addSeparator()
        for family in Family:
            members = [each for each in DESCRIPTORS.values() if each.family is family]
            self._list(menu.addMenu(literal(family.label)), *members)
        menu.addSeparator()
        menu.addAction(self._per_channel(menu, chosen))
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))
        menu.setActiveAction(entries[first.index(chosen)])

    def hidePopup(self) -> None:
        if self.menu:
            self.menu.close()
        super().hidePopup()

    def _list(self, menu: QMenu, *descriptors: Descriptor) -> list[QAction]:
        menu.setToolTipsVisible(True)
        group = QActionGroup(menu)
        for descriptor in descriptors:
            entry = QAction(literal(descriptor.label), group, checkable=True)
            entry.setChecked(descriptor.name == self.currentData())
            entry.setToolTip(plain_tip(f"{descriptor.summary}\n{descriptor.name}"))
            entry.triggered.connect(partial(self._take, descriptor))
            menu.addAction(entry)
        return group.actions()

    def _per_channel(self, menu: QMenu, chosen: Descriptor) -> QAction:
        entry = QAction(tr("Look at each colour separately"), menu, checkable=True)
        entry.setToolTip(tr("For the ways of comparing that otherwise ignore colour."))
        entry.setChecked(bool(bands_of(chosen)))
        entry.setEnabled(chosen.is_grey)
        if chosen.is_grey:
            entry.triggered.connect(partial(self._take, on_grey(chosen) if bands_of(chosen) else per_channel(chosen)))
        return entry

    def _take(self, descriptor: Descriptor, _checked: bool = False) -> None:
        self.choose(descriptor)
