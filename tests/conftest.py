import os
import threading

import pytest

from index.catalogue import Catalogue

os.environ["QT_QPA_PLATFORM"] = "offscreen"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own catalogue or log."""
    home = tmp_path / "home"
    monkeypatch.delenv("SWATCHMATCH_CATALOGUE", raising=False)
    monkeypatch.setattr("index.catalogue.user_data_path", lambda *_, **__: home)
    monkeypatch.setattr("app.wording.user_log_path", lambda *_, **__: tmp_path)
    return home


@pytest.fixture(autouse=True)
def no_thread_is_left_running():
    before = set(threading.enumerate())
    yield
    assert [thread for thread in threading.enumerate() if thread not in before and not thread.daemon] == []


@pytest.fixture
def catalogue(tmp_path):
    with Catalogue(tmp_path / "catalogue") as catalogue:
        yield catalogue
