from datetime import date
from decimal import Decimal

import pytest

from descriptors.tasks import finish
from index.editing import removing
from index.editing.merging import merge
from index.model.errors import CatalogueError
from index.model.records import Batch
from tests.support.stocking import make, product

MARCH, MAY = date(2024, 3, 1), date(2024, 5, 1)


def merged(catalogue, staying, going):
    merge(catalogue, staying, going)
    return product(catalogue, staying)


def test_blanks_are_filled_and_photos_joined_in_one_step(catalogue):
    one = make(catalogue, "T1", photos="ab", finish="Matt", width_mm=300, fields={"Slip": "R9"})
    other = make(
        catalogue, "T2", photos="bc", name="Slate", finish="Gloss", supplier="Acme", width_mm=600, length_mm=900,
        fields={"slip": "R10", "Edge": "Cut"},
    )  # fmt: skip
    before = catalogue.products()
    result = merged(catalogue, one, other)
    assert (result.details.name, result.details.finish, result.details.supplier) == ("Slate", "Matt", "Acme")
    assert (result.details.width_mm, result.details.length_mm) == (300, None)
    assert result.details.fields == {"Slip": "R9", "Edge": "Cut"}
    assert [photo.original.hash for photo in result.photos] == ["a", "b", "c"]
    assert catalogue.product_ids() == [one]
    catalogue.undo(catalogue.to_undo())
    assert catalogue.products() == before


@pytest.mark.parametrize(
    ("own", "other", "quantities"),
    [
        (Batch(shade="A", quantity=5), Batch(shade="a", quantity=5), [5]),
        (Batch(shade="A"), Batch(shade="A", quantity=5), [5]),
        (Batch(shade="A", quantity=5, counted_on=MARCH), Batch(shade="A", quantity=3, counted_on=MAY), [3]),
        (Batch(shade="A", quantity=5, location="Yard"), Batch(shade="A", quantity=5), [5, 5]),
        (Batch(shade="A", quantity=5), Batch(shade="B", quantity=5), [5, 5]),
        (Batch(quantity=5, counted_on=MARCH), Batch(quantity=3, counted_on=MAY), [5, 3]),
    ],
)
def test_stock_is_neither_doubled_nor_dropped(catalogue, own, other, quantities):
    result = merged(catalogue, make(catalogue, "T1", own), make(catalogue, "T2", other))
    assert [batch.quantity for batch in result.batches] == quantities


def test_bringing_the_other_back_does_not_double_the_stock(catalogue):
    merge(catalogue, make(catalogue, "T1"), other := make(catalogue, "T2", Batch(quantity=5)))
    finish(removing.bring_back(catalogue, [other]))
    assert [each.quantity for each in catalogue.products()] == [5, None]


def test_quantities_convert_but_a_price_by_another_unit_is_not_taken(catalogue):
    other = make(catalogue, "T2", Batch(quantity=10), unit="box", m2_per_box=1.44, price=Decimal(30))
    result = merged(catalogue, make(catalogue, "T1", unit="m²"), other)
    assert (result.quantity, result.details.unit, result.details.price) == (14.4, "m²", None)


def test_a_price_brings_its_currency(catalogue):
    other = make(catalogue, "T2", price=Decimal(30), currency="EUR")
    result = merged(catalogue, make(catalogue, "T1", currency="GBP"), other)
    assert (result.details.price, result.details.currency) == (30, "EUR")


def test_units_that_do_not_convert_are_refused(catalogue):
    one, other = make(catalogue, "T1", unit="m²"), make(catalogue, "T2", Batch(quantity=10), unit="box")
    with pytest.raises(CatalogueError, match="T2 is counted by the box and T1 by the m²"):
        merge(catalogue, one, other)
    assert catalogue.count() == 2
