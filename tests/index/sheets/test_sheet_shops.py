"""Shopify's and WooCommerce's exports."""

from decimal import Decimal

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
        "Alba,alba,Sur,archived,'007,501,Size,60x60 cm,Colour,Grey,20,5,//x/room.png,1,//x/grey.png,Matt\n"
        ",alba,,,AL-B,,,60x120 cm,,Blue,30,-2,//x/grey.png,2,//x/blue.png,\n"
        ",alba,,,,,,Sample,,Red,1,,//x/blue.png,3,,\n"
    )
    report = clerk.take(header + rows, photos=pictures(clerk.folder, "room.png", "grey.png", "blue.png"))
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
    assert photos == {"007": ["grey.png"], "AL-B": ["blue.png"], "alba-Sample-Red": ["room.png"]}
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
