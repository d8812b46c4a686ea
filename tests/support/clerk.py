"""Someone who saves sheets and imports them."""

from pathlib import Path
from textwrap import dedent

from app.service.imports import find_sheet_photos
from descriptors.tasks import finish
from index.sheets.delivery import Delivery
from index.sheets.effects.sides import SheetSettings
from index.sheets.importing import SheetReport, import_sheet
from index.sheets.plan import plan_import
from index.sheets.tables.table import read_table
from tests.support.shop import MEANS

PLAIN = """
    SKU,Name,Material,Width (mm),Length (mm),Price,Shade,Quantity,Location,Wear
    AL1,Alba Crème,Porcelain,600,1200,1042.50,007,30,C3,PEI 4
    AL1,Alba Crème,Porcelain,600,1200,1042.50,B2,10,C4,PEI 4
    NE2,"Nero, 6"" plank",Oak,150,900,35.90,K1,64,D1,
"""
SHOPIFY = """
    Handle,Title,Vendor,Type,Option1 Name,Option1 Value,Variant SKU,Variant Inventory Qty,Variant Price,Image Src
    alba,Alba Crème,Fábrica Sur,Porcelain,Title,Default Title,al1,40,1042.50,https://cdn.example.com/AL1-1.png?v=1
    alba,,,,,,,,,https://cdn.example.com/AL1-2.png?v=1
    nero,"Nero, 6"" plank",Woods,Oak,Title,Default Title,NE2,64,35.90,
"""
WOOCOMMERCE = """
    Type,SKU,Name,In stock?,Stock,Length (cm),Width (cm),Regular price,Categories,Attribute 1 name,Attribute 1 value(s)
    simple,AL1,Alba Crème,1,40,120,60,1042.50,Tiles > Porcelain,Finish,Matt
    simple,NE2,"Nero, 6"" plank",1,64,90,15,35.90,"Sale, Floors > Oak",Finish,Oiled
"""


def text_of(sheet):
    return dedent(sheet).removeprefix("\n")


class Clerk:
    def __init__(self, catalogue, folder):
        self.catalogue = catalogue
        self.folder = folder
        folder.mkdir(exist_ok=True)

    def saved(self, sheet):
        """From text, bytes or a path."""
        if isinstance(sheet, Path):
            return sheet
        (path := self.folder / "stock.csv").write_bytes(sheet if isinstance(sheet, bytes) else text_of(sheet).encode())
        return path

    def plan(self, sheet, photos=None, remappings=(), encoding=None, worksheets=(), **settings):
        table = finish(read_table(path := self.saved(sheet), encoding=encoding, worksheets=worksheets))
        folder = finish(find_sheet_photos(Delivery(path, self.catalogue.folder), photos))
        return finish(plan_import(self.catalogue, table.remapped(remappings), SheetSettings(**settings), folder))

    def attempt(self, sheet, **options):
        finish(import_sheet(self.catalogue, self.plan(sheet, **options), [MEANS], report := SheetReport()))
        return report

    def take(self, sheet, **options):
        """A sheet in which no row fails."""
        report = self.attempt(sheet, **options)
        assert not errors(report), errors(report)
        return report

    def product(self, sku):
        [found] = [product for product in self.catalogue.products() if product.details.sku == sku]
        return found

    def details(self, sku):
        return self.product(sku).details

    def size(self, sku):
        details = self.details(sku)
        return details.width_mm, details.length_mm, details.thickness_mm

    def stock(self, sku):
        return [(batch.shade, batch.quantity, batch.location) for batch in self.product(sku).batches]

    def photos(self, sku):
        return [photo.file_name for photo in self.product(sku).photos]

    def skus(self):
        return [product.details.sku for product in self.catalogue.products()]

    def everything(self):
        return [
            (p.details, p.batches, [(o.original, o.file_name, o.display_only, o.shade) for o in p.photos])
            for p in self.catalogue.products()
        ]


def errors(report):
    return dict(sorted((outcome.row, outcome.error) for outcome in report.outcomes if outcome.error))


def notes(report):
    return " ".join([*report.notes, *(note for outcome in report.outcomes for note in outcome.notes)])
