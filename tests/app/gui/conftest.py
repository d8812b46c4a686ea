import pytest

from app.gui import theme
from app.gui.window import Window
from app.service.shop import Shop
from tests.support.shop import MEANS, add, stock_folder
from tests.support.staff import Staff


@pytest.fixture(scope="session")
def styled(qapp):
    theme.dress(qapp)


@pytest.fixture
def window(qtbot, styled, catalogue):
    catalogue.choose_import_descriptors([MEANS])
    window = Window(Shop(catalogue))
    qtbot.addWidget(window)
    window.match.picker.choose(MEANS)
    with qtbot.waitActive(window):
        window.show()
    yield window
    window.close()


@pytest.fixture
def staff(qtbot, window, monkeypatch):
    return Staff(qtbot, window, monkeypatch)


@pytest.fixture
def stock(catalogue, tmp_path):
    """Ask for it before `staff`, so that the window opens on it."""
    add(catalogue, folder := stock_folder(tmp_path / "stock", 6, faces=2))
    return folder
