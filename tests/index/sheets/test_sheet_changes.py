"""Old and new values, large jumps in price, and the lines that a supplier has dropped."""

import os

import pytest

from app.wording.sheets import effect, summary
from descriptors.tasks import finish
from index.sheets.importing import SheetReport, import_sheet
from index.sheets.plan import RowOutcome, RowStatus

WHOLE = "SKU,Price\nA1,10\nA2,20\nA3,30\nA4,40\n"


def effects(plan):
    return [effect(outcome) for outcome in (*plan.outcomes, *plan.dropped.values())]


def test_old_and_new_values_are_told(clerk):
    clerk.take("SKU,Name,Price,Cost,Qty,Shade,Field: Wear\nA1,Alba,40,20,12,,3\nA2,Nero,10,,5,B,\nA2,,,,6,C,\n")
    plan = clerk.plan("SKU,Name,Price,Cost,Qty,Shade,Field: Wear\nA1,Alba II,44.50,10,9,,4\nA2,,,,7,C,\n")
    first, second = effects(plan)
    assert first == (
        "Updated: name “Alba II” (was “Alba”), price 44.50 (was 40), cost 10 (was 20, -50%), Wear “4” (was “3”), "
        "stock 9 (was 12)"
    )
    assert second.startswith("Updated: stock 12 (was 11), batches [7 · shade C")
    assert "1 large jump in price." in summary(plan.outcomes, is_done=False)


@pytest.mark.parametrize("supplier", [None, "Acme"])
@pytest.mark.parametrize(
    ("row", "jump"), [("49,m2", None), ("50,m2", 0.25), ("4,m2", -0.9), ("60,box", None), ("40,box", -1 / 3)]
)
def test_a_jump_compares_like_with_like(clerk, supplier, row, jump):
    clerk.take("SKU,Price,Unit,m2 per box\nA1,40,m2,1.5\n", supplier=supplier)
    assert clerk.plan(f"SKU,Price,Unit\nA1,{row}\n", supplier=supplier).outcomes[0].jump == pytest.approx(jump)


def test_a_change_with_no_wording_is_named_all_the_same():
    assert effect(RowOutcome(2, "A1", RowStatus.UPDATED, ("slip_rating",))) == "Updated: slip rating"


def test_dropped_lines_are_listed_and_stay_unless_withdrawn(clerk):
    clerk.take("SKU,Qty\nA4,5\nOURS,1\n")
    clerk.take("SKU,Price\nB1,1\n", supplier="Other")
    clerk.take(WHOLE, supplier="Acme")
    partial = "SKU,Price\na1,11\nA2,-5\n"
    assert effects(clerk.plan(partial, supplier="Acme")) == [
        "Updated: their price 11 (was 10)",
        "Left out",
        "Dropped; their offer stays (last price 30)",
        "Dropped; their offer stays (last price 40)",
    ]
    clerk.attempt(partial, supplier="Acme")
    assert clerk.product("A3").offers
    before = clerk.everything()

    report = clerk.attempt(partial, supplier="Acme", withdraws_dropped=True)
    assert "2 dropped lines withdrawn." in summary(report.outcomes, is_done=True)
    assert (sorted(clerk.skus()), clerk.product("A4").offers) == (["A1", "A2", "A4", "B1", "OURS"], ())
    clerk.catalogue.undo(clerk.catalogue.to_undo())
    assert clerk.everything() == before


def test_an_older_or_empty_list_drops_nothing(clerk):
    clerk.take(WHOLE, supplier="Acme")
    assert clerk.plan("SKU,Price\n", supplier="Acme").dropped == {}
    os.utime(older := clerk.saved("SKU,Price\nA1,10\n"), (10**9, 10**9))
    assert clerk.plan(older, supplier="Acme").dropped == {}


def test_a_line_that_is_renewed_after_the_preview_is_not_withdrawn(clerk):
    os.utime(first := clerk.saved(WHOLE), (10**9, 10**9))
    clerk.take(first, supplier="Acme")
    os.utime(second := clerk.saved("SKU,Price\nA1,10\n"), (11 * 10**8, 11 * 10**8))
    plan = clerk.plan(second, supplier="Acme", withdraws_dropped=True)
    clerk.take("SKU,Price\nA2,21\n", supplier="Acme")
    finish(import_sheet(clerk.catalogue, plan, [], SheetReport()))
    assert clerk.skus() == ["A1", "A2"]
