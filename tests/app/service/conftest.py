import shutil

import pytest

from app.service.shop import Shop
from index.store.catalogue import Catalogue
from tests.support.shop import MEANS


@pytest.fixture
def shop(learnt_shop, tmp_path):
    with Catalogue(shutil.copytree(learnt_shop, tmp_path / "shop")) as catalogue:
        yield Shop(catalogue)


@pytest.fixture
def empty_shop(catalogue):
    catalogue.choose_import_descriptors([MEANS])
    return Shop(catalogue)
