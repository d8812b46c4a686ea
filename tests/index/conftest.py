import shutil

import pytest

from index.store.catalogue import Catalogue
from tests.support.two_shops import stocked


@pytest.fixture(scope="session")
def three_products(tmp_path_factory):
    with Catalogue(tmp_path_factory.mktemp("three") / "supplier") as catalogue:
        return stocked(catalogue, 3).folder


@pytest.fixture
def supplier(three_products, tmp_path):
    """GRA-01, MAR-01 and TER-01."""
    with Catalogue(shutil.copytree(three_products, tmp_path / "supplier")) as catalogue:
        yield catalogue


@pytest.fixture
def folder(supplier):
    """Of a catalogue that nobody has open."""
    supplier.close()
    return supplier.folder
