"""What a column can mean, and the headings that usually mean it."""

import re
from enum import StrEnum
from functools import lru_cache

from index.model.prices import COST_HEADINGS
from index.model.text import plain


class Meaning(StrEnum):
    SKU = "sku"
    NAME = "name"
    MATERIAL = "material"
    CATEGORY = "category"
    """A field, whose narrowest part also serves as the material of a product that has none."""
    SUPPLIER = "supplier"
    FINISH = "finish"
    SIZE = "size"
    WIDTH = "width"
    LENGTH = "length"
    THICKNESS = "thickness"
    PRICE = "price"
    COST = "cost"
    """In a supplier's list, what they charge us."""
    LEAD_TIME = "lead-time"
    """A field, unless the sheet is a supplier's."""
    CURRENCY = "currency"
    UNIT = "unit"
    M2_PER_BOX = "m2-per-box"
    DISCONTINUED = "discontinued"
    SHADE = "shade"
    CALIBRE = "calibre"
    QUANTITY = "quantity"
    LOCATION = "location"
    COUNTED_ON = "counted-on"
    PHOTOS = "photos"
    FIELD = "field"
    IGNORE = "ignore"
    STRUCTURE = "structure"
    """Tells how the rows belong together: a handle, a parent, an option's name or value."""


LENGTHS = (Meaning.SIZE, Meaning.WIDTH, Meaning.LENGTH, Meaning.THICKNESS)
OF_A_BATCH = (Meaning.SHADE, Meaning.CALIBRE, Meaning.QUANTITY, Meaning.LOCATION, Meaning.COUNTED_ON)
REPEATABLE = (Meaning.PHOTOS, Meaning.FIELD, Meaning.IGNORE, Meaning.STRUCTURE)
BATCH_LINE = "Batch line"
FOLLOWED_PRICE = "Followed price"
"""The heading under which an export numbers a product's batches, so that two equal ones stay two."""

# Of two columns with one meaning, that whose heading stands first here gets it.
_USUAL = {
    Meaning.SKU: """SKU, variant SKU, product SKU, item SKU, SKU code, SKU no, SKU number, product code, item code,
        stock code, article code, article number, article no, art no, item number, item no, product number, product no,
        part number, part no, code, reference, ref, Artikelnummer, Artikelnr, Art Nr, UGS, referencia, código, codice,
        codice articolo, artikelcode""",
    Meaning.NAME: """name, product name, title, product title, item name, product, item, Artikelname, Bezeichnung, nom,
        désignation, nombre, nome, naam, description, product description, item description""",
    Meaning.MATERIAL: "material, material type, matériau, matière, materiale, materiaal",
    Meaning.SUPPLIER: """supplier, supplier name, vendor, manufacturer, brand, brands, maker, Lieferant, Hersteller,
        fournisseur, fabricant, proveedor, fabricante, fornitore, fornecedor, leverancier""",
    Meaning.FINISH: "finish, surface finish, Oberfläche, finition, acabado, finitura, acabamento, afwerking",
    Meaning.SIZE: """size, tile size, nominal size, dimensions, dimension, format, Größe, Maße, Abmessungen, taille,
        formato, tamaño, medidas, dimensioni, afmeting, formaat""",
    Meaning.WIDTH: "width, Breite, largeur, ancho, larghezza, largura, breedte",
    Meaning.LENGTH: "length, Länge, longueur, largo, lunghezza, comprimento, lengte",
    Meaning.THICKNESS: "thickness, Stärke, Dicke, épaisseur, espesor, grosor, spessore, espessura, dikte",
    Meaning.PRICE: """price, variant price, regular price, retail price, selling price, sales price, unit price,
        list price, price inc VAT, price incl VAT, price ex VAT, price excl VAT, RRP, Preis, Verkaufspreis, prix,
        precio, prezzo, preço, prijs""",
    Meaning.COST: COST_HEADINGS,
    Meaning.LEAD_TIME: """lead time, lead time days, lead time weeks, lead days, delivery time, delivery days,
        Lieferzeit, délai, délai de livraison, plazo de entrega, tempi di consegna, prazo de entrega, levertijd""",
    Meaning.CURRENCY: "currency, currency code, Währung, devise, moneda, valuta, moeda",
    Meaning.UNIT: """unit, price unit, sales unit, unit of measure, UOM, sold by, sold per, Einheit, unité, unidad,
        unità, unidade, eenheid""",
    Meaning.M2_PER_BOX: """m² per box, m²/box, sqm per box, sqm/box, sq m per box, m² per pack, m²/pack, m² per carton,
        m²/carton, m²/Karton, m² pro Karton, m²/caja, mq/scatola, box area, box coverage, coverage per box""",
    Meaning.DISCONTINUED: "discontinued, is discontinued, obsolete, Auslauf, descatalogado",
    Meaning.SHADE: """shade, shade code, shade no, tone, tonality, dye lot, batch, batch no, batch number, batch code,
        lot, lot no, lot number, Farbton, Charge, nuance, bain, tono, tonalità, tonalidade, lote, lotto""",
    Meaning.CALIBRE: "calibre, caliber, Kaliber, calibro",
    Meaning.QUANTITY: """quantity, qty, variant inventory qty, inventory quantity, inventory qty, stock,
        stock quantity, stock qty, stock level, quantity in stock, qty in stock, on hand, on hand current,
        quantity on hand, qty on hand, stock on hand, inventory, quantity available, qty available, available,
        in stock, Bestand, Lagerbestand, Menge, quantité, cantidad, existencias, quantità, giacenza, quantidade,
        voorraad, aantal""",
    Meaning.LOCATION: """location, stock location, bin, bin location, bay, shelf, rack, warehouse, Lagerort,
        Lagerplatz, emplacement, ubicación, ubicazione, localização, locatie""",
    Meaning.COUNTED_ON: """counted on, counted, date counted, count date, last counted, stock date, stocktake date,
        as of, date, Datum, fecha, data""",
    Meaning.PHOTOS: """photo, photos, picture, pictures, image, images, image src, image source, image URL,
        product image, product image URL, variant image, variant image URL, image file, image name, photo file,
        photo URL, picture file, file name, Foto, Fotos, Bild, Bilder, imagen, immagine, imagem, afbeelding""",
    Meaning.STRUCTURE: f"{BATCH_LINE}, {FOLLOWED_PRICE}",
}


@lru_cache(maxsize=4096)
def key(heading: str) -> str:
    """The same for headings that differ only in case, accents, spaces and punctuation."""
    return re.sub(r"[^a-z0-9]", "", plain(heading))


USUAL: dict[str, Meaning] = {key(name): meaning for meaning, names in _USUAL.items() for name in names.split(",")}
RANKS = {name: rank for rank, name in enumerate(USUAL)}
