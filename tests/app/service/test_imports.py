import shutil
from datetime import datetime

from app.service import backups, imports, stock
from app.wording import sheets as words
from descriptors.registry import DESCRIPTORS
from descriptors.tasks import finish
from index.importing.arrivals import ImportReport
from index.sheets.delivery import Delivery
from index.sheets.effects.sides import SheetSettings
from index.sheets.importing import SheetReport
from index.sheets.tables.table import read_table
from tests.support.shop import face, save, stock_folder


def import_photos(shop, *paths, product=None, descriptors=()):
    plan = finish(imports.plan_photos(shop, paths, product))
    finish(imports.import_photos(shop, plan, "till", report := ImportReport(), descriptors))
    return report


def test_a_sheets_photo_gets_the_checks_that_any_other_does(empty_shop, tmp_path):
    import_photos(empty_shop, first := save(face(0), tmp_path / "first" / "A1.png"))
    [added] = import_photos(empty_shop, shutil.copy(first, tmp_path / "first" / "B2.png")).arrivals
    (folder := tmp_path / "sheet").mkdir()
    shutil.copy(first, folder / "C3.png")
    (sheet := folder / "stock.csv").write_text("SKU\nC3\n")
    photos = finish(imports.find_sheet_photos(Delivery(sheet, empty_shop.folder), None))
    plan = finish(imports.plan_sheet(empty_shop, finish(read_table(sheet)), SheetSettings(), photos))
    entry = finish(imports.import_sheet(empty_shop, plan, "office", report := SheetReport()))
    [[from_sheet]] = [outcome.flagged for outcome in report.outcomes]
    assert [(each.repeats.sku, each.is_same_file) for each in (added, from_sheet)] == [("A1", True)] * 2
    assert words.remarks(report.outcomes[0]) == "C3.png: The very same file as A1.png of A1."
    assert entry.made_by == "office"


def test_photos_join_a_named_product_and_can_be_taken_back(empty_shop, tmp_path):
    import_photos(empty_shop, save(face(0), tmp_path / "A1.png"))
    before = stock.products(empty_shop)
    report = import_photos(empty_shop, stock_folder(tmp_path / "more", [1, 2]), product=before[0])
    assert [len(product.photos) for product in stock.products(empty_shop)] == [3]
    imports.take_back(empty_shop, report, "till")
    assert stock.products(empty_shop) == before


def test_a_refit_after_imports_covers_what_they_computed_and_nothing_else(empty_shop, tmp_path):
    def fits():
        finish(empty_shop.refit(only_after_imports=True))
        with empty_shop.catalogue.reading() as db:
            return [identity for [identity] in db.execute("SELECT descriptor FROM fits")]

    assert fits() == []
    import_photos(empty_shop, stock_folder(tmp_path / "stock", 3), descriptors=[learner := DESCRIPTORS["dlbp"]])
    assert fits() == [learner.identity]


def test_a_day_has_one_backup(empty_shop, tmp_path):
    import_photos(empty_shop, stock_folder(tmp_path / "stock", 2))
    for day, hour in (1, 9), (1, 17), (2, 9):
        finish(empty_shop.back_up_if_due(datetime(2030, 3, day, hour)))
    found = backups.automatic_backups(empty_shop.folder)
    assert [(each.made_at.day, each.made_at.hour, count) for each, count in found] == [(2, 9, 2), (1, 9, 2)]
