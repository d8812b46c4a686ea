import pytest

from tests.support.clerk import Clerk


@pytest.fixture
def clerk(catalogue, tmp_path):
    return Clerk(catalogue, tmp_path / "sheets")
