import pytest

from index.model.amounts import Amount, Cover, Coverage, coverage
from index.model.records import Batch, Details, Product, Unit

M2, PIECE, BOX = Unit.SQUARE_METRE, Unit.PIECE, Unit.BOX


def tile(unit, *batches, **details):
    details = {"width_mm": 300, "length_mm": 600, "m2_per_box": 1.44} | details
    stock = tuple(Batch(shade=shade, quantity=quantity) for shade, quantity in batches)
    return Product(1, "", Details(sku="A", name="A", unit=unit, **details), stock, ())


@pytest.mark.parametrize(
    ("product", "amount", "expected"),
    [
        (tile(M2, ("A", 36), ("B", 12)), (10, M2), (Cover.ONE_BATCH, 10, "B")),
        (tile(M2, ("A", 36), ("B", 12)), (36, M2), (Cover.ONE_BATCH, 36, "A")),
        (tile(M2, ("A", 36), ("B", 12)), (40, M2), (Cover.MIXED_BATCHES, 40)),
        (tile(M2, ("A", 36), ("B", 12)), (49, M2), (Cover.SHORT, 49)),
        (tile(M2, ("A", 0.1), ("a", 0.7)), (0.8, M2), (Cover.ONE_BATCH, 0.8, "A")),
        (tile(PIECE, ("A", 56)), (10, M2), (Cover.ONE_BATCH, 56, "A")),
        (tile(PIECE, ("A", 10)), (1.8, M2), (Cover.ONE_BATCH, 10, "A")),
        (tile(BOX, ("A", 1)), (9, PIECE), (Cover.SHORT, 2)),
        (tile(M2, ("A", 3)), (2, BOX), (Cover.ONE_BATCH, 2.88, "A")),
        (tile(BOX, ("A", 99), m2_per_box=None), (1, M2), (Cover.UNCONVERTIBLE,)),
        (tile(None, ("A", 99)), (1, M2), (Cover.UNCONVERTIBLE,)),
        (tile(None, ("A", 0)), (1, M2), (Cover.SHORT,)),
        (tile(M2, ("A", None)), (1, M2), (Cover.UNCOUNTED,)),
    ],
)
def test_whether_one_batch_covers_an_amount(product, amount, expected):
    assert coverage(product, Amount(*amount)) == Coverage(*expected)
