"""Headings, and the numbers, sizes and dates under them."""

from datetime import date
from decimal import Decimal

import pytest

from index.model.errors import Doubt, SheetError
from index.model.notation import DateOrder, DecimalMark
from index.model.units import LengthUnit
from index.sheets.meanings.columns import Remapping, recognise
from index.sheets.meanings.headings import Meaning
from tests.support.clerk import errors, notes


def doubts(report):
    return {outcome.row: outcome.doubt for outcome in report.outcomes if outcome.error}


@pytest.mark.parametrize(
    ("headings", "meanings"),
    [
        ("Item code|PRODUCT_NAME|Qty (boxes)|Price per m²|Bin", "sku name quantity price location"),
        ("Art.-Nr.|Größe|Stärke in mm|Preis €|Bestand", "sku size thickness price quantity"),
        ("Ref|SKU|Description|Name|RRP|Price", "field sku field name field price"),
        ("Qty per box|Box qty|Box size|Sale price|Width (furlongs)|In stock?", "field " * 6),
        ("Width|Height|Image 1|Image 2|m²/box|Field: Price", "width length photos photos m2-per-box field"),
        (
            "Item #|2027 List Price|SF/Ctn|Carton Pcs|Ctns/Pallet|Boxes per m²",
            "sku price m2-per-box pieces-per-box field field",
        ),
        ("Référence|Libellé|Qté|Prix de vente HT|Prix d'achat|N° lot", "sku name quantity price cost shade"),
        (
            "Price|Price per pallet|Price per box|Price per m² ex VAT|Warehouse|Bin",
            "price field price field location location",
        ),
        ("Width|Length|Height (mm)|Type|Colour", "width length thickness field field"),
    ],
)
def test_columns_are_known_by_their_usual_names(headings, meanings):
    assert [column.meaning for column in recognise(headings.split("|"), [])] == meanings.split()


def test_a_column_can_be_given_another_meaning(clerk):
    remappings = [
        Remapping("ours", Meaning.SKU),
        Remapping("Side", Meaning.WIDTH, LengthUnit.INCH),
        Remapping("Price", Meaning.IGNORE),
    ]
    clerk.take("SKU,Ours,Side,Price,Note,Note,\nX9,A1,10,dear,one,two,three\n", remappings=remappings)
    assert clerk.size("A1") == (254, None, None)
    assert clerk.details("A1").fields == {"SKU": "X9", "Note": "one", "Note (2)": "two", "Column 7": "three"}


@pytest.mark.parametrize(
    ("heading", "cell", "price", "currency", "unit"),
    [
        ("Price", "£1,249.00", "1249.00", "GBP", None),
        ("Price", "1.249,50 €/m²", "1249.50", "EUR", "m²"),
        ("Price", "CHF 1'249.-", "1249", "CHF", None),
        ("Price ($ per sq ft)", "4.25E+01", "42.5", "$", "ft²"),
        ("Price/box (EUR)", "0,125", "0.125", "EUR", "box"),
        ("Price", "35.8333333333", "35.83", None, None),
        ("Price", "↓ 13.90", "13.90", None, None),
        ("Price", "$18.00/sq yd*", "18.00", "$", "yd²"),
        ("Price/Sq.Ft.", "9.500000", "9.50", None, "ft²"),
        ("$/LF", "2", "2", "$", "linear ft"),
        ("Price", "POA", "None", None, None),
    ],
)
def test_a_price_brings_its_currency_and_unit(clerk, heading, cell, price, currency, unit):
    clerk.take(f"SKU;{heading}\nA1;{cell}\n")
    details = clerk.details("A1")
    assert (str(details.price), details.currency, details.unit) == (price, currency, unit)


@pytest.mark.parametrize(
    "cell", ["10+", "<5", "5-10", "about 5", "20%", "NaN", "inf", "1e99", "1,2,3", "€5", "5 5", "?5"]
)
def test_what_only_looks_like_a_quantity_is_refused(clerk, cell):
    assert list(errors(clerk.attempt(f"SKU;Qty\nA1;{cell}\n"))) == [2]


def test_a_mark_that_could_be_either_is_settled_by_the_sheet_or_the_user(clerk):
    assert doubts(clerk.attempt("SKU;Price\nA1;1.249\nA2;5\n")) == {2: Doubt.DECIMAL_MARK}
    clerk.take("SKU;Price\nA1;1.249\n", decimal_mark=DecimalMark.POINT)
    assert clerk.details("A1").price == Decimal("1.249")
    clerk.take("SKU;Price;Qty\nA1;1.249;1.440\nA2;5,50;2.5\n")
    assert (clerk.details("A1").price, clerk.product("A1").quantity) == (1249, 1.44)
    clerk.take("SKU;Price;Qty\nA1;5,50;1.440\n")
    assert clerk.product("A1").quantity == 1440


@pytest.mark.parametrize(
    "cell", ["2025-02-01", "2025-02-01T09:30:00Z", "1.2.25", "1 Feb 2025", "February 1st, 2025", "20250201", "45689"]
)
def test_dates_in_their_usual_forms(clerk, cell):
    clerk.take(f"SKU;Qty;Counted on\nA1;5;{cell}\n")
    assert clerk.product("A1").batches[0].counted_on == date(2025, 2, 1)


def test_a_date_that_could_be_either_is_settled_by_the_sheet_or_the_user(clerk):
    sheet = "SKU,Qty,Date\nA1,5,01/02/2025\n"
    assert doubts(clerk.attempt(f"{sheet}A2,5,31/02/2025\n")) == {2: Doubt.DATE_ORDER, 3: None}
    clerk.take(sheet, date_order=DateOrder.MONTH_FIRST)
    assert clerk.product("A1").batches[0].counted_on == date(2025, 1, 2)
    clerk.take(f"{sheet}A2,5,28/02/2025\n")
    assert clerk.product("A1").batches[0].counted_on == date(2025, 2, 1)


def test_a_unit_and_currency_are_given_only_to_products_that_lack_them(clerk):
    clerk.take("SKU,Price,Unit\nA1,£5,boxes\nA2,5,\nA3,$5,\n", unit="sqm", currency="CAD")
    found = [(details.currency, details.unit) for details in map(clerk.details, clerk.skus())]
    assert found == [("GBP", "box"), ("CAD", "m²"), ("CAD", "m²")]
    clerk.take("SKU,Price\nA3,$6\n", unit="piece", currency="USD")
    assert (clerk.details("A3").currency, clerk.details("A3").unit) == ("CAD", "m²")


def test_stock_is_converted_to_the_unit_of_the_price(clerk):
    report = clerk.attempt("SKU,Price per m2,Stock (boxes),m2 per box\nA1,30,10,1.44\nA2,30,10,\n")
    assert (clerk.details("A1").unit, clerk.product("A1").quantity) == ("m²", 14.4)
    assert "needed to convert" in errors(report)[3]


FT2 = 0.3048**2


@pytest.mark.parametrize(
    ("sheet", "unit", "price", "quantity"),
    [
        ("Unit,Price per box,Price per m²,m² per box,Qty|m2,43.20,30.00,1.44,100", "m²", "30.00", 100),
        ("Unit,Price per m²,Price per box,m² per box,Qty|Box,30.00,43.20,1.44,10", "box", "43.20", 10),
        ("Price/Each,Price/SF,Qty|,4.10,7", "ft²", "4.10", 7),
        ("Price/SF,Price/Each,Qty|,4.10,7", "piece", "4.10", 7),
        ("Qty,UOM,Price per m²,m² per box|10,Box,40.00,1.44", "m²", "40.00", 14.4),
        ("Qty,UOM,Price,m² per box|3 boxes,m2,40.00,1.44", "m²", "40.00", 4.32),
        ("Price per sq ft,Sq ft per box,Qty (boxes)|4.00,15.5,10", "ft²", "4.00", 155),
        ("Price per sq ft,Box coverage,Qty (boxes)|4.00,15.5,10", "ft²", "4.00", 155),
        ("Box coverage,Price per m²,Qty (boxes)|15.5 sq ft,40.00,10", "m²", "40.00", 155 * FT2),
        ("Price/SY,Qty (sq ft)|18,90", "yd²", "18", 10),
        ("Price,Pcs/Box,Qty (boxes)|12.50 per sheet,11,2", "sheet", "12.50", 22),
        ("Price per m²,Size,Pcs/Box,Qty (boxes)|20,60x60 cm,4,10", "m²", "20", 14.4),
        ("Price per m²,Size,Pcs/Box,m²/Box,Qty (pcs)|20,60x60 cm,4,1.42,8", "m²", "20", 2.84),
        ("Carton Price/SF,SF/Ctn,Qty (ctn)|3.10,15,10", "ft²", "3.10", 150),
        ("Qty,UOM,Price,Price Unit,m2 per box|10,Carton (1.44 m2),30,m2,1.44", "m²", "30", 14.4),
        ("Price,UOM,Qty,Stock UOM,SF/Box|3,SF,10,box (bx),15", "ft²", "3", 150),
        ("Size (in),Price/SF,Qty (sheets),SF/Sheet|2x2,10,100,0.96", "ft²", "10", 96),
        ("Size,Price per sheet,Qty (m2),Sheets per m2|25x25mm,5,10,11", "sheet", "5", 110),
        ("Size,Sheet size,Price per m2,Qty (sheets)|48x48mm,300x300mm,50,100", "m²", "50", 9),
        ("Size,Price per box,Box coverage,Qty (sq ft)|12x24 in,48,16,160", "box", "48", 10),
        ("Price,m2 per box,Qty|30 (per m2),1.44,10 boxes (14.4 m2)", "m²", "30", 14.4),
        ("2025 Price,2026 Price|3.10,3.40", None, "3.40", None),
        ("Price,Stock|5,Out of stock", None, "5", 0),
        ("Price,Stock|Call for price,In stock", None, "None", None),
    ],
)
def test_each_figure_is_in_its_own_unit(clerk, sheet, unit, price, quantity):
    headings, row = sheet.split("|")
    clerk.take(f"SKU,{headings}\nT1,{row}\n")
    product = clerk.product("T1")
    assert (product.details.unit, str(product.details.price), product.quantity) == (
        unit,
        price,
        pytest.approx(quantity, abs=1e-6),
    )


@pytest.mark.parametrize(
    ("sheet", "includes_tax"),
    [
        ("SKU,RRP £/m2 inc VAT,Trade £/m2\nT1,68.95,31.50", True),
        ("SKU,Price (tax excl.),Price (tax incl.)\nT1,57.46,68.95", True),
        ("SKU,Prix HT\nT1,68.95", False),
        ("SKU,Nettopreis\nT1,68.95", False),
        ("SKU,Price\nT1,£68.95 + VAT", False),
        ("SKU,Name,Price\nT1,Dune,68.95\nAll prices are exclusive of VAT.,,", False),
        ("SKU,Name,Price\nT1,Dune,68.95\nPrices do not include VAT,,", False),
        ("SKU,Name,Price\nT1,Dune,68.95\nDelivery is priced at 45 + VAT,,", None),
        ("SKU,Preis inkl. 19% MwSt.\nT1,68.95", True),
        ("SKU,Price\nT1,68.95", None),
    ],
)
def test_a_price_is_known_to_include_tax_or_not(clerk, sheet, includes_tax):
    clerk.take(sheet)
    assert (clerk.details("T1").price, clerk.details("T1").includes_tax) == (Decimal("68.95"), includes_tax)


def test_a_title_may_give_the_prices_unit(clerk):
    clerk.take("Prices per m2 ex VAT,,,\nSKU,Price,Qty (boxes),m2 per box\nT1,29.95,10,1.44\n")
    assert (clerk.details("T1").unit, clerk.details("T1").includes_tax, clerk.product("T1").quantity) == (
        "m²",
        False,
        14.4,
    )


def test_the_unit_of_a_stocktake_does_not_change_what_a_product_is_sold_by(clerk):
    clerk.take("SKU,Price per m2,m2 per box\nT1,30,1.44\n")
    clerk.take("SKU,Qty,UOM\nT1,10,box\nT2,5,Units\n")
    assert [(each.details.unit, each.quantity) for each in clerk.catalogue.products()] == [("m²", 14.4), ("piece", 5)]


def test_a_mosaics_chip_is_not_taken_for_its_sheet(clerk):
    assert "needed to convert" in errors(clerk.attempt("SKU,Size,Price/m2,Qty (sheets)\nT1,48x48mm,50,100\n"))[2]


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("SKU,Price,,SKU,Price\nA1,5,,A2,6\n", "side by side"),
        ("AB-1,Dune,£5\nAB-2,Ridge,£6\nAB-3,Cove,£7\n", "row of headings"),
    ],
)
def test_a_sheet_that_would_lose_products_is_refused(clerk, sheet, cause):
    with pytest.raises(SheetError, match=cause):
        clerk.plan(sheet)


def test_a_point_in_a_size_settles_no_price(clerk):
    assert doubts(clerk.attempt("SKU;Size;Price\nT1;7.5x15 cm;1.249\n")) == {2: Doubt.DECIMAL_MARK}


def test_an_odd_descriptive_cell_costs_only_itself(clerk):
    report = clerk.take("SKU,Name,Price,m² per box,Discontinued,Swatch\nT1,#REF!,13.90,SLAB,soon,#VALUE!\n")
    details = clerk.details("T1")
    assert (details.name, details.price, details.fields) == (
        "T1",
        Decimal("13.90"),
        {"m² per box": "SLAB", "Discontinued": "soon"},
    )
    assert "“#REF!” under Name is left out" in notes(report)


def test_a_suppliers_rough_stock_does_not_cost_their_price(clerk):
    clerk.take("Code,Price,Stock\nT1,5,100+\n", supplier="Acme")
    assert [(offer.price, offer.quantity) for offer in clerk.product("T1").offers] == [(5, None)]


@pytest.mark.parametrize(
    ("headings", "rows", "meanings"),
    [
        (
            "Ours|Big|Dear|Sold|Look",
            ["AB-1|60x60|£5|m2|a.jpg", "AB-2|30x60|£6|box|b.jpg"],
            "sku size price unit photos",
        ),
        ("Item|Description|Sell at (GBP)", ["AB-1|Dune|5", "AB-2|Ridge|6"], "sku name price"),
        ("SKU|Color|Description", ["A1|Beige|12X24 FIELD", "A2|Beige|3X24 BULLNOSE"], "sku field size"),
        ("SKU|Stock|Price", ["A1|plenty|5", "A2|few|5", "A3|plenty|5"], "sku field price"),
        ("SKU|We buy at|Sale price|Stock value", ["A1|£5|£6|£700"], "sku field field field"),
        ("SKU|Tier 1|Tier 2", ["A1|£5|£6"], "sku field field"),
    ],
)
def test_columns_are_known_by_their_contents_too(headings, rows, meanings):
    columns = recognise(headings.split("|"), [row.split("|") for row in rows])
    assert [column.meaning for column in columns] == meanings.split()


def test_columns_that_look_like_what_is_missing_are_pointed_out(clerk):
    sheet = "SKU;Nazwa;Cena;Stock magazynowy\nA1;Dune;55,40;3\nA2;Ridge;12,00;4\n"
    with pytest.raises(SheetError, match=r"“Nazwa”.*“Cena”.*“Stock magazynowy”") as refusal:
        clerk.plan(sheet)
    assert refusal.value.doubt is Doubt.COLUMNS
    assert "for the price, though “Cena”" in clerk.plan(sheet, remappings=[Remapping("Nazwa", Meaning.NAME)]).notes[0]
    assert "though “Dealer price”" in clerk.plan("SKU,Name,Dealer price\nA1,Dune,5\n").notes[0]
