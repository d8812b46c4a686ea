import pytest

from app.service import backups, stock
from app.service.shop import Shop
from descriptors.errors import ErrorKind
from descriptors.tasks import finish
from index.model.edits import Edit
from index.model.errors import CatalogueError


def make(shop, sku, who="till"):
    return stock.create(shop, Edit(details={"sku": sku}), who)


def kind_of(attempt):
    with pytest.raises(CatalogueError) as refusal:
        attempt()
    assert "menu" not in str(refusal.value)
    assert " --" not in str(refusal.value)
    return refusal.value.kind


def test_a_change_records_who_made_it(empty_shop):
    one = make(empty_shop, "T1", "front counter")
    assert empty_shop.state().to_undo.made_by == "front counter"
    assert finish(stock.remove(empty_shop, [one], "back office")).made_by == "back office"
    stock.undo(empty_shop, empty_shop.state().to_undo)
    state = empty_shop.state()
    assert (state.to_undo.made_by, state.to_redo.made_by) == ("front counter", "back office")


def test_a_removal_is_undone_even_after_other_changes_unless_its_sku_is_taken(empty_shop):
    ids = [make(empty_shop, "T1"), make(empty_shop, "T2")]
    entry = finish(stock.remove(empty_shop, ids, "till"))
    newer = make(empty_shop, "t2")
    _, taken = finish(stock.undo_removal(empty_shop, entry, ids, "till"))
    assert ([each.id for each in stock.products(empty_shop)], taken) == ([ids[0], newer], ["T2"])


def test_errors_have_kinds_and_name_no_menu_or_option(empty_shop, tmp_path):
    make(empty_shop, "T1")
    overtaken = empty_shop.state().to_undo
    make(empty_shop, "T2")
    assert kind_of(lambda: stock.product_named(empty_shop, "T3")) is ErrorKind.NOT_FOUND
    assert kind_of(lambda: Shop.open(tmp_path / "nowhere")) is ErrorKind.NOT_FOUND
    assert kind_of(lambda: make(empty_shop, "t1")) is ErrorKind.CONFLICT
    assert kind_of(lambda: stock.undo(empty_shop, overtaken)) is ErrorKind.CONFLICT
    assert kind_of(lambda: make(empty_shop, "")) is ErrorKind.INVALID
    assert (
        kind_of(lambda: finish(backups.back_up(empty_shop, empty_shop.folder / "catalogue.db" / "x")))
        is ErrorKind.UNAVAILABLE
    )
    empty_shop.close()
    (empty_shop.folder / "catalogue.db").write_bytes(b"spoilt" * 1000)
    assert kind_of(lambda: Shop.open(empty_shop.folder)) is ErrorKind.DAMAGED
