"""The exports of web shops and accounts programs."""

from datetime import date
from decimal import Decimal

import pytest

from index.model.records import Details
from tests.support.clerk import SHOPIFY, WOOCOMMERCE, notes
from tests.support.shop import face, save


def pictures(folder, *names):
    for design, name in enumerate(names):
        save(face(design), folder / name)
    return folder


def test_shopify_continuation_rows_add_photos(clerk):
    clerk.take(SHOPIFY, photos=pictures(clerk.folder, "AL1-1.png", "AL1-2.png"))
    assert clerk.details("al1") == Details(
        sku="al1", name="Alba Crème", supplier="Fábrica Sur", material="Porcelain", price=Decimal("1042.50")
    )
    assert (clerk.photos("al1"), clerk.photos("NE2")) == (["AL1-1.png", "AL1-2.png"], [])


def test_shopify_variants_are_products_under_the_new_headings_too(clerk):
    header = (
        "Title,URL handle,Vendor,Status,SKU,Barcode,Option1 name,Option1 value,Option2 name,Option2 value,Price,"
        "Inventory quantity,Product image URL,Image position,Variant image URL,Finish (product.metafields.custom.f)\n"
    )
    rows = (
        "Alba,alba,Sur,archived,'007,501,Size,60x60 cm,Colour,Grey,20,5,//x/alba.png,1,//x/grey.png,Matt\n"
        ",alba,,,AL-B,,,60x120 cm,,Blue,30,-2,//x/grey.png,2,//x/blue.png,\n"
        ",alba,,,,,,Sample,,Red,1,,//x/blue.png,3,,\n"
    )
    report = clerk.take(header + rows, photos=pictures(clerk.folder, "alba.png", "grey.png", "blue.png"))
    assert clerk.details("AL-B") == Details(
        sku="AL-B",
        name="Alba - 60x120 cm / Blue",
        supplier="Sur",
        finish="Matt",
        width_mm=600,
        length_mm=1200,
        price=30,
        discontinued=True,
        fields={"Colour": "Blue", "Status": "archived"},
    )
    assert (clerk.product("007").quantity, clerk.product("AL-B").quantity) == (5, -2)
    photos = {sku: clerk.photos(sku) for sku in clerk.skus()}
    assert photos == {"007": ["grey.png"], "AL-B": ["blue.png"], "alba-Sample-Red": ["alba.png"]}
    assert "Row 4 has no SKU" in notes(report)


def test_variants_that_differ_in_shade_are_batches(clerk):
    clerk.take("""
        Handle,Title,Option1 Name,Option1 Value,Variant SKU,Variant Inventory Qty
        alba,Alba,Shade,A1,AL1,5
        alba,,,A2,AL1,5
    """)
    assert (clerk.details("AL1").name, clerk.stock("AL1")) == ("Alba", [("A1", 5, None), ("A2", 5, None)])


def test_woocommerce_type_is_no_material_and_a_category_only_fills_a_gap(clerk):
    clerk.take("SKU,Material\nAL1,Stoneware\n")
    clerk.take(WOOCOMMERCE)
    assert clerk.details("AL1").material == "Stoneware"
    assert clerk.details("NE2") == Details(
        sku="NE2",
        name='Nero, 6" plank',
        material="Oak",
        finish="Oiled",
        width_mm=150,
        length_mm=900,
        price=Decimal("35.90"),
        fields={"Categories": "Sale, Floors > Oak"},
    )


def test_woocommerce_variations_have_what_their_parent_has(clerk):
    header = (
        "ID,Type,SKU,Name,Stock,Height (in),Regular price,Categories,Images,Parent,"
        "Attribute 1 name,Attribute 1 value(s),Attribute 1 visible,Attribute 2 name,Attribute 2 value(s)\n"
    )
    rows = (
        "2,variation,AL-S,Alba - small,'-1,,20,,,id:1,Size,6x6 in,,,\n"
        '1,variable,AL,Alba,90,0.5,,Tiles > Clay,"//x/a.png, //x/b.png",,Size,"6x6 in, 6x12 in",1,Finish,Matt\n'
        '3,"variation, virtual",,Alba - large,parent,,30,,//x/b.png,AL,Size,6x12 in,,,\n'
        "4,grouped,SET,A set,,,,,,,,,,,\n"
    )
    clerk.take(header + rows, photos=pictures(clerk.folder, "a.png", "b.png"))
    assert clerk.skus() == ["AL-6x12-in", "AL-S"]
    assert (clerk.size("AL-S"), clerk.size("AL-6x12-in")) == ((152.4, 152.4, 12.7), (152.4, 304.8, 12.7))
    assert (clerk.details("AL-S").material, clerk.details("AL-S").finish) == ("Clay", "Matt")
    assert [product.quantity for product in clerk.catalogue.products()] == [None, -1]
    assert (clerk.photos("AL-S"), clerk.photos("AL-6x12-in")) == (["a.png", "b.png"], ["b.png"])


def figures(clerk):
    return {
        each.details.sku: (each.details.name, each.details.price, each.quantity) for each in clerk.catalogue.products()
    }


def test_a_status_that_changes_marks_a_product_or_clears_the_mark(clerk):
    for status, is_ended in (("archived", True), ("active", False)):
        clerk.take(sheet := f"Handle,Title,Variant SKU,Status\ndune,Dune,T1,{status}\n")
        assert clerk.details("T1").discontinued is is_ended
    clerk.take("SKU,Discontinued\nT1,yes\n")
    clerk.take(sheet)
    assert clerk.details("T1").discontinued


def test_shopifys_untracked_variant_is_uncounted(clerk):
    clerk.take(
        "Handle,Title,Variant SKU,Variant Inventory Tracker,Variant Inventory Qty\na,A,T1,shopify,0\nb,B,T2,,0\n"
    )
    assert [each.quantity for each in clerk.catalogue.products()] == [0, None]


@pytest.mark.parametrize(
    ("headings", "rows"),
    [
        (
            "Location,Committed (not editable),Available (not editable),On hand (current),On hand (new)",
            ["Shop,2,5,7,", "Yard,0,30,30,", "Van,not stocked,not stocked,not stocked,"],
        ),
        ("Shop,Yard,Van", ["5,30,not stocked"]),
    ],
)
def test_shopifys_stock_is_what_is_available_in_each_place(clerk, headings, rows):
    clerk.take(
        "\n".join([f"Handle,Title,SKU,HS Code,COO,{headings}", *(f"dune,Dune,T1,690721,ES,{row}" for row in rows)])
    )
    assert clerk.stock("T1") == [(None, 5, "Shop"), (None, 30, "Yard")]


@pytest.mark.parametrize(
    "headings",
    [
        "Type,SKU,Name,In stock?,Stock,Regular price,Parent,Attribute 1 name,Attribute 1 value(s)",
        "Type,UGS,Nom,En stock ?,Stock,Tarif régulier,Parent,Nom de l\u2019attribut 1,Valeur(s) de l'attribut 1 ",
        "Typ,Artikelnummer,Name,Vorrätig?,Lager,Regulärer Preis,Übergeordnetes Produkt,"
        "Attribut 1 Name,Attribut 1 Wert(e)",
        "Tipo,SKU,Nombre,¿Existencias?,Inventario,Precio normal,Superior,"
        "Nombre del atributo 1,Valor(es) del atributo 1",
        "Tipo,SKU,Nome,In stock?,Magazzino,Prezzo di listino,Genitore,Nome dell'attributo 1,Valore dell'attributo 1",
        "Tipo,SKU,Nome,Em estoque?,Estoque,Preço,Ascendente,Nome do atributo 1,Valores do atributo 1",
        "Type,Artikelnummer,Naam,Op voorraad?,Voorraad,Reguliere prijs,Hoofd,Attribuut 1 naam,Attribuut 1 waarde(n)",
    ],
)
def test_woocommerce_is_read_in_each_language(clerk, headings):
    rows = (
        "10,variable,DUNE,Dune,1,,,,Formato,60x60 cm",
        '11,variation,T1,Dune 60,1,40,"24,50",id:10,Formato,60x60 cm',
        "12,simple,T2,Ridge,0,,5,,,",
        "13,simple,,Cove,1,,6,,,",
    )
    clerk.take("\n".join([f"ID,{headings}", *rows]))
    assert figures(clerk) == {"ID-13": ("Cove", 6, None), "T1": ("Dune 60", 24.5, 40), "T2": ("Ridge", 5, 0)}
    assert clerk.size("T1") == (600, 600, None)


@pytest.mark.parametrize(("option", "size"), [("Size,12x24 in", (304.8, 609.6, None)), (",", (None, None, None))])
def test_a_parcel_is_no_tile(clerk, option, size):
    headings = "ID,Type,SKU,Regular price,Length (in),Width (in),Height (in),Attribute 1 name,Attribute 1 value(s)"
    clerk.take(f"{headings}\n1,simple,T1,3,25,13,3,{option}\n")
    assert clerk.size("T1") == size


def test_magento(clerk):
    report = clerk.take(
        "sku,store_view_code,attribute_set_code,product_type,categories,name,price,base_image,additional_attributes,"
        "qty,manage_stock,min_cart_qty,configurable_variations\n"
        'T1,,Default,simple,,Dune 60,24.500000,no_selection,"size=60x60 cm,note=a, b,finish=Matt",40.0000,1,1,\n'
        "T1,fr,Default,simple,,Dune soixante,,,,,,,\n"
        'DUNE,,Default,configurable,Default Category/Tiles/Clay,Dune,,/d/u/dune.png,,0,1,1,"sku=T1,size=60x60 cm"\n'
        "T2,,Default,simple,,Ridge,5,,,0,0,1,\n",
        photos=pictures(clerk.folder, "dune.png"),
    )
    assert figures(clerk) == {"T1": ("Dune 60", 24.5, 40), "T2": ("Ridge", 5, None)}
    details = clerk.details("T1")
    assert (details.material, details.finish, details.width_mm, details.fields["note"]) == ("Clay", "Matt", 600, "a, b")
    assert (clerk.photos("T1"), "translations are passed over: row 3" in notes(report)) == (["dune.png"], True)


def test_prestashop(clerk):
    clerk.take(
        "Product ID;Active (0/1);Name *;Price tax excluded;Wholesale price;Reference #;Supplier reference #;"
        "Width;Height;Quantity;Minimal quantity;Unit price;Feature(Name:Value:Position)\n"
        "2;1;Trim;9.500000;4;T1;S-9;62;8;20;1;0.000000;Size:30x60 cm:1,Finish:Matt:2:0\n"
    )
    details = clerk.details("T1")
    assert figures(clerk) == {"T1": ("Trim", 9.5, 20)}
    assert (details.includes_tax, details.cost, details.finish, clerk.size("T1")) == (
        False,
        4,
        "Matt",
        (300, 600, None),
    )


@pytest.mark.parametrize(
    "sheet",
    [
        """Product/Service Name,SKU,Type,Sales Price / Rate,Purchase Cost,Quantity On Hand,Quantity as-of Date
        Dune,T1,Inventory,3.50,2,500,01/02/2019
        Fitting,,Service,40,,,""",
        """Active Status,Type,Item,Description,Quantity On Hand,U/M,Cost,Price
        Active,Inventory Part,T1,Dune,500,,2,3.50
        Active,Sales Tax Item,State tax,Tax,,,,7%""",
        """Favorite,Name,Internal Reference,Sales Price,Cost,Quantity On Hand,Forecasted Quantity,Product Type
        False,Dune,T1,3.5,2.0,500.0,480.0,Goods
        False,Fitting,F1,40,0,0,0,Service""",
        """id,default_code,name,list_price,standard_price,qty_available,image_1920
        __export__.product_template_7,T1,Dune,3.5,2.0,500.0,iVBORw0KGgo""",
    ],
    ids=["QuickBooks Online", "QuickBooks Desktop", "Odoo", "Odoo for import"],
)
def test_an_accounts_program_gives_its_goods(clerk, sheet):
    assert clerk.take(sheet).outcomes[0].missing_photos == []
    assert (figures(clerk), clerk.details("T1").cost) == ({"T1": ("Dune", 3.5, 500)}, 2)
    assert clerk.product("T1").batches[0].counted_on == date.today()
