"""Catalogues that merged a maker's file under format 3, and whose staff then changed what its SKUs say.

The maker had 100 of shade A and 50 of B, at 6.00. The last change, a recount of AS-SENT, was undone.
"""

import shutil
from decimal import Decimal
from pathlib import Path

import pytest

from descriptors.tasks import finish
from index.sharing.merge import merge
from index.store.catalogue import Catalogue
from tests.support.two_shops import findings

STORED = sorted((Path(__file__).parents[2] / "fixtures").glob("merged-by-*"))
APART = {
    "AS-SENT": (None, None, [(6, 150)]),
    "MOVED": (None, None, [(6, 150)]),
    "OWN": (45, 12, []),
    "OWN (Maker)": (None, None, [(4, 900)]),
    "PRICED": (65, 3, [(None, 150)]),
    "RECOUNTED": (6, 90, [(6, 50)]),
}


@pytest.fixture(params=STORED, ids=lambda folder: folder.name)
def shop(request, tmp_path):
    with Catalogue(shutil.copytree(request.param, tmp_path / "shop")) as shop:
        yield shop


def figures(shop):
    return {
        each.details.sku: (each.details.price, each.quantity, [(offer.price, offer.quantity) for offer in each.offers])
        for each in shop.products()
    }


def test_what_staff_typed_is_ours_and_the_rest_is_the_makers(shop):
    assert (figures(shop), findings(shop)) == (APART, [])
    assert shop.product_named("OWN (Maker)").offers[0].code == "OWN"


def test_a_cost_heading_becomes_the_cost_and_other_fields_are_private(shop):
    own, theirs = shop.product_named("OWN"), shop.product_named("AS-SENT")
    assert (own.details.cost, own.details.fields, own.public_fields) == (Decimal("21.50"), {"Trade £/m2": "30"}, {})
    assert theirs.details.cost is None


def test_the_same_file_resets_no_recount_and_doubles_nothing(shop):
    for _ in range(2):
        finish(merge(shop, shop.folder / "maker.swatchmatch"))
        assert figures(shop) == APART | {"PRICED": (65, 3, [(6, 150)]), "RECOUNTED": (6, 90, [(6, 150)])}


def test_no_step_of_the_history_makes_the_makers_stock_ours(shop):
    shop.redo(shop.to_redo())
    states = [figures(shop)]
    assert states[0] == APART | {"AS-SENT": (None, 1, [(6, 100)])}
    while entry := shop.to_undo():
        shop.undo(entry)
        states.append(figures(shop))
    assert states[-3] == APART | dict.fromkeys(("PRICED", "RECOUNTED"), (6, None, [(6, 150)]))
    assert states[-2:] == [{"OWN": APART["OWN"]}, {}]
    for state in reversed(states[:-1]):
        shop.redo(shop.to_redo())
        assert figures(shop) == state
    assert (shop.product_named("OWN").details.cost, findings(shop)) == (Decimal("21.50"), [])
