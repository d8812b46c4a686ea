import pytest

from index.model.errors import CatalogueError
from index.model.records import SavedKind
from index.store.saved_items import SavedItems


def test_a_work_is_replaced_only_on_request_and_can_be_brought_back(catalogue):
    studies = SavedItems(catalogue, SavedKind.STUDY)
    studies.save("Granites", b"first", ["stone"])
    with pytest.raises(CatalogueError, match="is taken"):
        studies.save("granites", b"second")
    assert studies.load("GRANITES") == b"first"
    studies.save("granites", b"second", ["again"], replace=True)
    assert [(work.name, work.tags) for work in studies.listed()] == [("granites", ("again",))]
    assert SavedItems(catalogue, SavedKind.INSPECTOR).listed() == []
    studies.remove("Granites")
    with pytest.raises(CatalogueError, match="Nothing is saved"):
        studies.load("Granites")
    studies.bring_back("Granites")
    assert studies.load("Granites") == b"second"
