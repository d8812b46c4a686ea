from threading import Event

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFileDialog, QPlainTextEdit

from descriptors.reading import read_picture
from descriptors.registry import DESCRIPTORS
from index.sources import ProductFrom
from tests.shop import MEANS, stock_folder


@pytest.fixture
def page(staff, window):
    staff.click(window.tabs[window.stock])
    return window.stock


@pytest.fixture
def gate(monkeypatch):
    """Holds up the import at its first marble until it is set."""
    gate = Event()

    def held_up(path):
        if path.name.startswith("MAR"):
            gate.wait()
        return read_picture(path)

    monkeypatch.setattr("index.importing.read_picture", held_up)
    yield gate
    gate.set()


def test_a_dropped_folder_is_grouped_added_and_summed_up(page, staff, catalogue, tmp_path):
    folder = stock_folder(tmp_path / "stock", 3, faces=2)
    (folder / "note.txt").write_text("Deliver to bay 3")
    staff.drop(folder)
    dialog = staff.dialog()
    assert staff.sees("Add 7 files")
    staff.click(dialog.rules[ProductFrom.FOLDER])
    staff.click(dialog.computed[DESCRIPTORS["lbp"]])
    staff.click(dialog.add_button)
    staff.waits_to_see("6 photos added, 1 file not readable.")
    staff.wait(lambda: staff.products() == ["GRA-01", "MAR-01", "TER-01"])
    staff.wait(lambda: not page.grid.stock.thumbnail(page.grid.stock.products[0]).isNull())
    assert catalogue.import_descriptors() == [MEANS, DESCRIPTORS["lbp"]]
    staff.click(page.banner.button)
    assert "note.txt: it is not a picture" in staff.dialog().findChild(QPlainTextEdit).toPlainText()


def test_photos_can_be_chosen_in_a_dialog(page, staff, tmp_path, monkeypatch):
    files = [str(path) for path in stock_folder(tmp_path / "stock", 2).rglob("*.png")]
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_, **__: (files, ""))
    staff.click(page.add_photos_button)
    staff.click(staff.dialog().add_button)
    staff.wait(lambda: staff.products() == ["GRA-01 0", "MAR-01 0"])


def test_a_folder_with_nothing_in_it_says_so(page, staff, tmp_path, monkeypatch):
    (tmp_path / "empty").mkdir()
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "empty"))
    staff.click(page.add_folder_button)
    staff.waits_to_see("no files to add")


def test_the_window_works_during_an_import_which_can_be_cancelled(page, staff, gate, window, catalogue, tmp_path):
    staff.drop(folder := stock_folder(tmp_path / "stock", 3))
    staff.click(staff.dialog().add_button)
    staff.waits_to_see("Adding photos: 1 of 3")
    staff.click(window.tabs[window.match])
    staff.wait(lambda: not staff.sees("The catalogue is empty"))
    staff.drop(folder / "TER-01" / "TER-01 0.png")
    staff.wait(lambda: staff.cards() == ["GRA-01 0"])
    staff.click(window.importing.cancel)
    gate.set()
    staff.click(window.tabs[page])
    staff.waits_to_see("2 photos added. Stopped with 1 file to go")
    assert catalogue.count() == 2


def test_removal_can_be_undone(stock, page, staff, qtbot):
    staff.wait(staff.products)
    before = staff.products()
    staff.click(page.grid.viewport(), at=QPoint(40, 40))
    qtbot.keyClick(page.grid, Qt.Key.Key_Delete)
    staff.wait(lambda: staff.products() == before[1:])
    assert staff.sees(f"Removed {before[0]}.")
    staff.click(page.banner.button)
    staff.wait(lambda: staff.products() == before)
