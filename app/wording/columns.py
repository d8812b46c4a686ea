"""A sheet's layouts and its columns' meanings, in words."""

from gettext import gettext as tr

from index.sheets.meanings.headings import Layout, Meaning


def layout(kind: Layout) -> str:
    return {
        Layout.PLAIN: tr("Plain sheet"),
        Layout.SHOPIFY: tr("Shopify export"),
        Layout.WOOCOMMERCE: tr("WooCommerce export"),
        Layout.MAGENTO: tr("Magento export"),
        Layout.PRESTASHOP: tr("PrestaShop export"),
        Layout.QUICKBOOKS: tr("QuickBooks export"),
        Layout.ODOO: tr("Odoo export"),
    }[kind]


def meanings() -> dict[Meaning, str]:
    return {
        Meaning.FIELD: tr("Keep as a field"),
        Meaning.IGNORE: tr("Ignore"),
        Meaning.SKU: tr("SKU"),
        Meaning.SKU_PART: tr("Part of the SKU"),
        Meaning.NAME: tr("Name"),
        Meaning.MATERIAL: tr("Material"),
        Meaning.CATEGORY: tr("Category"),
        Meaning.SUPPLIER: tr("Supplier"),
        Meaning.FINISH: tr("Finish"),
        Meaning.SIZE: tr("Size"),
        Meaning.WIDTH: tr("Width"),
        Meaning.LENGTH: tr("Length"),
        Meaning.THICKNESS: tr("Thickness"),
        Meaning.PRICE: tr("Price"),
        Meaning.TAX_INCLUDED: tr("Tax in price"),
        Meaning.COST: tr("Cost"),
        Meaning.LEAD_TIME: tr("Lead time"),
        Meaning.CURRENCY: tr("Currency"),
        Meaning.UNIT: tr("Unit"),
        Meaning.M2_PER_BOX: tr("Area per box"),
        Meaning.PIECES_PER_BOX: tr("Pieces per box"),
        Meaning.DISCONTINUED: tr("Discontinued"),
        Meaning.SHADE: tr("Shade"),
        Meaning.CALIBRE: tr("Calibre"),
        Meaning.QUANTITY: tr("Quantity"),
        Meaning.LOCATION: tr("Location"),
        Meaning.COUNTED_ON: tr("Date counted"),
        Meaning.PHOTOS: tr("Photos"),
        Meaning.STRUCTURE: tr("Links the rows"),
    }
