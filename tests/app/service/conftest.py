import shutil

import pytest

from app.service.shop import Shop
from index.store.catalogue import Catalogue


@pytest.fixture
def shop(learnt_shop, tmp_path):
    with Catalogue(shutil.copytree(learnt_shop, tmp_path / "shop")) as catalogue:
        yield Shop(catalogue)
