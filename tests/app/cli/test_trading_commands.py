"""Selling, suppliers' lists and sharing, as they are typed."""

import pytest

from tests.support.commands import lines, run


@pytest.fixture
def sheet(tmp_path):
    def take(text, *options, status=0):
        (path := tmp_path / "sheet.csv").write_text(text, encoding="utf-8")
        return run("import-sheet", path, "--no-photos", *options, status=status)

    take("SKU,Name,Price (£/m2),Cost,m² per box,Location,Qty,Slip\nT1,Slate,45,20,1.44,Yard,14.4,R10\n")
    return take


def test_stock_is_sold_received_and_moved_as_people_say_it(sheet):
    assert run("sell", "t1", "7 boxes").stdout == "T1: 4.32 m² in stock.\n"
    assert "at most 4.32" in run("sell", "T1", "4", "boxes", status=1).stderr
    assert lines("receive", "T1", "10")[0]["quantity"] == 14.32
    run("move", "T1", "1 box", "--to", "Showroom")
    assert [(each["kind"], each["change"], each["location"]) for each in lines("movements", "T1")] == [
        ("counted", 14.4, "Yard"),
        ("sold", -10.08, "Yard"),
        ("received", 10, "Yard"),
        ("moved", -1.44, "Yard"),
        ("moved", 1.44, "Showroom"),
    ]
    assert "Moved 1.44 m² to Showroom" in run("movements", "T1").stdout


def test_a_second_place_is_asked_about(sheet):
    assert "--new-place" in sheet("SKU,Location,Qty\nT1,Showroom,5\n", status=1).stderr
    sheet("SKU,Location,Qty\nT1,Showroom,5\n", "--new-place", "added")
    assert lines("list")[0]["quantity"] == 19.4


def test_a_suppliers_list_stands_beside_ours_and_may_price_what_we_have_not(sheet):
    sheet("Code,Price (£/m2),Lead time\nT1,6,5\nT2,10,5\n", "--from-supplier", "Acme")
    assert lines("suppliers", "acme", "--mark-up", "40%") == [{"name": "Acme", "products": 2, "mark_up": 40}]
    assert [(each["price"], each["cost"], each["offers"][0]["price"]) for each in lines("list")] == [
        (45, 20, 6),
        (14, None, 10),
    ]
    assert "to order, 5 days" in run("list").stdout
    assert "No supplier" in run("suppliers", "Woods", "--forget", status=1).stderr
    assert (lines("suppliers", "Acme", "--forget"), len(lines("list"))) == ([], 1)


def test_a_range_carries_public_fields_and_stock_when_asked(sheet, tmp_path):
    assert lines("fields", "--public", "slip") == [{"heading": "Slip", "products": 1, "public": True}]
    run("share", file := tmp_path / "range.swatchmatch", "--name", "Leeds", "--stock")
    run("merge", file, *(other := ("--catalogue", tmp_path / "other")))
    [product] = lines("list", *other)
    assert (product["fields"], product["cost"], product["offers"][0]["price"]) == ({"Slip": "R10"}, None, None)
    assert "14.4 m² at Leeds" in run("list", *other).stdout
