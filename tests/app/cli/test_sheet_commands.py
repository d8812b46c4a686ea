import pytest

from tests.support.clerk import PLAIN, SHOPIFY, text_of
from tests.support.commands import QUICK, lines, run
from tests.support.shop import face, save


@pytest.fixture
def sheet(tmp_path):
    def saved(text):
        (path := tmp_path / "stock.csv").write_text(text_of(text), encoding="utf-8")
        return path

    return saved


def test_import_sheet_reports_each_product_and_bad_row(sheet, tmp_path):
    save(face(0), (photos := tmp_path / "a" / "b" / "c") / "al1-1.PNG")
    path = sheet(f"{text_of(SHOPIFY)}oro,Oro,,,,,OR3,many,,\n")
    alba, nero, oro = lines("import-sheet", path, "--photos", photos, *QUICK, status=1)
    assert alba == {
        "row": 2,
        "sku": "al1",
        "status": "created",
        "changed": [],
        "photos": 1,
        "missing_photos": ["AL1-2.png"],
        "flagged": [],
        "notes": [],
        "error": None,
        "doubt": None,
    }
    assert (nero["status"], oro["row"], oro["sku"], oro["status"]) == ("created", 5, "OR3", "failed")
    assert [(product["sku"], product["photos"]) for product in lines("list")] == [("al1", 1), ("NE2", 0)]

    result = run("import-sheet", path, status=1)
    assert result.stdout == "2 products unchanged. 1 photo not found. 1 row failed.\n"
    assert "Row 5, OR3: “many” under Variant Inventory Qty cannot be read" in result.stderr


def test_a_dry_run_changes_nothing(sheet, home):
    result = run("import-sheet", sheet(PLAIN), "--dry-run")
    assert "2 products to create." in result.stdout
    assert ["Wear", "field"] in [line.split() for line in result.stdout.splitlines()]
    assert not home.exists()


def test_each_doubt_names_the_option_that_settles_it(sheet):
    path = sheet("Ours;Side;Size;Price;Qty;Date\nA1;1;60x120;1.249;5;01/02/2025\n")
    options = []
    for answer in ("--column ours=sku", "--decimal comma", "--dates day-first", "--size-unit cm"):
        assert answer.split()[0] in run("import-sheet", path, *options, status=1).stderr
        options += answer.split()
    run("import-sheet", path, *options, "--column", "Side=thickness:in", "--unit", "m2", "--currency", "EUR")
    [product] = lines("list")
    keys = ("length_mm", "thickness_mm", "price", "currency", "unit")
    assert [product[key] for key in keys] == [1200, 25.4, 1249, "EUR", "m²"]
    assert product["batches"][0]["counted_on"] == "2025-02-01"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--column Absent=sku", "The headings are: SKU, Name"),
        ("--column Wear=mood", "'counted-on'"),
        ("--column Wear=price:cm", "give a heading and its meaning"),
        ("--encoding klingon", "name of an encoding"),
        ("--photos nowhere", "does not exist"),
    ],
)
def test_wrong_usage(sheet, options, cause):
    assert cause in run("import-sheet", sheet(PLAIN), *options.split(), status=2).stderr


def test_export_sheet_imports_back(sheet, tmp_path):
    out = tmp_path / "out.XLSX"
    assert "There is no catalogue" in run("export-sheet", out, status=1).stderr
    assert "No such file" in run("import-sheet", out, status=1).stderr
    run("import-sheet", sheet(PLAIN))
    assert ".csv or .xlsx" in run("export-sheet", tmp_path / "out.pdf", status=2).stderr
    assert lines("export-sheet", out) == [{"file": str(out), "products": 2}]
    assert [line["status"] for line in lines("import-sheet", out)] == ["unchanged"] * 2
