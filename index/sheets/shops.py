"""Web shops spread a product over several rows. Here each variant becomes a line that says all about itself."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from gettext import gettext as tr

from index.model.text import fold
from index.sheets.columns import Column, Layout, recognised
from index.sheets.headings import LENGTHS, OF_A_BATCH, Meaning, key
from index.sheets.lines import Cell, SheetLine

_OPTION = re.compile(r"(?:option|attribute)(\d+)(name|value)s?")
_OF_A_VARIANT = re.compile(r"variant.*|barcode|compareatprice|costperitem|saleprice|gtin.*|weight(value|unit).*")
_VARIANT_PHOTO = ("variantimage", "variantimageurl")
_OPTION_MEANINGS = {
    *LENGTHS,
    *(Meaning.MATERIAL, Meaning.SUPPLIER, Meaning.FINISH, Meaning.UNIT, Meaning.M2_PER_BOX),
    *(Meaning.SHADE, Meaning.CALIBRE),
}
_SKU = Column("SKU", Meaning.SKU)
_NAME = Column("Name", Meaning.NAME)


def standing_alone(lines: Sequence[SheetLine], layout: Layout) -> Iterator[SheetLine]:
    yield from (line for line in lines if line.problem)
    sound = [line for line in lines if not line.problem]
    gather = {Layout.SHOPIFY: _shopify, Layout.WOOCOMMERCE: _woocommerce}.get(layout)
    yield from gather(sound) if gather else sound


def _shopify(lines: Sequence[SheetLine]) -> Iterator[SheetLine]:
    """The rows of one handle are a product: the first describes it, and any of them may add a variant or a photo."""
    groups: defaultdict[str, list[SheetLine]] = defaultdict(list)
    for line in lines:
        groups[fold(line.under("handle", "urlhandle")) or str(line.number)].append(line)
    for group in groups.values():
        head = next((line for line in group if line.text(Meaning.NAME)), group[0])
        variants = [line for line in group if _is_variant(line)] or [head]
        photos = [cell for line in group for cell in line.cells if cell.column.meaning is Meaning.PHOTOS]
        claimed = {line.under(*_VARIANT_PHOTO) for line in variants}
        labels = [_label(_options(line, head)) for line in variants]
        has_kinds = len(set(labels)) > 1
        for line, label in zip(variants, labels, strict=True):
            # The rest of the gallery may show other colours, which would spoil the matching of this one.
            own = line.under(*_VARIANT_PHOTO)
            shown = [c for c in photos if len(claimed) == 1 or (c.text == own if own else c.text not in claimed)]
            cells = [cell for cell in line.cells if cell.column.meaning is not Meaning.PHOTOS]
            cells = [*_options(line, head), *cells, *_inherited(head), *shown]
            if has_kinds and label and (title := head.text(Meaning.NAME)):
                cells.insert(0, Cell(_NAME, f"{title} - {label}"))
            yield _with_sku(replace(line, cells=cells), head.under("handle", "urlhandle"), label if has_kinds else "")


def _woocommerce(lines: Sequence[SheetLine]) -> Iterator[SheetLine]:
    """A variation names its parent by SKU or as `id:12`, and has whatever of the parent's it leaves blank."""
    parents = {
        name: line
        for line in lines
        if "variable" in key(line.under("type"))
        for name in (fold(line.text(Meaning.SKU)), f"id:{line.under('id')}")
        if name
    }
    have_variations = {parent.number for line in lines if (parent := parents.get(fold(line.under("parent"))))}
    for line in lines:
        if line.number in have_variations or "grouped" in key(line.under("type")):
            continue
        options = _options(line, line)
        # "parent" stands for stock that all the variations share, which none of them can count as its own.
        cells = options + [c for c in line.cells if not (c.column.meaning is Meaning.QUANTITY and c.text == "parent")]
        if not (parent := parents.get(fold(line.under("parent")))):
            yield replace(line, cells=cells)
            continue
        cells += [cell for cell in _options(parent, parent) if not _is_list(cell.text)] + _inherited(parent)
        if not line.text(Meaning.PHOTOS):
            cells += [cell for cell in parent.cells if cell.column.meaning is Meaning.PHOTOS]
        yield _with_sku(replace(line, cells=cells), parent.text(Meaning.SKU), _label(options))


def _is_variant(line: SheetLine) -> bool:
    return any(map(line.text, (Meaning.SKU, Meaning.PRICE, Meaning.QUANTITY))) or bool(line.under("option1value"))


def _options(line: SheetLine, named_in: SheetLine) -> list[Cell]:
    """Each pair of a name and a value, as if the name were a heading."""
    names = _option_parts(named_in, "name") | _option_parts(line, "name")
    return [
        Cell(column, value.replace("\\,", ",") if not _is_list(value) else value)
        for number, value in _option_parts(line, "value").items()
        if number in names and key(value) != "defaulttitle"
        for column in [_option_column(names[number], is_list=_is_list(value))]
    ]


def _option_parts(line: SheetLine, part: str) -> dict[str, str]:
    return {
        found[1]: text
        for column, text in line.cells
        if column.meaning is Meaning.STRUCTURE
        and (found := _OPTION.fullmatch(key(column.heading)))
        and found[2] == part
    }


@lru_cache(maxsize=1024)
def _option_column(name: str, *, is_list: bool) -> Column:
    column = recognised(name)
    is_single = column.meaning in (*LENGTHS, *OF_A_BATCH, Meaning.M2_PER_BOX, Meaning.UNIT)
    is_usable = column.meaning in _OPTION_MEANINGS and not (is_list and is_single)
    return column if is_usable else replace(column, meaning=Meaning.FIELD)


def _is_list(value: str) -> bool:
    return bool(re.search(r"(?<!\\), ", value))


def _label(options: Sequence[Cell]) -> str:
    """What tells a variant from its siblings. Shades are batches of one product."""
    return " / ".join(text for column, text in options if column.meaning not in OF_A_BATCH)


def _inherited(parent: SheetLine) -> list[Cell]:
    return [
        cell
        for cell in parent.cells
        if cell.column.meaning not in (Meaning.SKU, Meaning.PRICE, Meaning.PHOTOS, Meaning.STRUCTURE, *OF_A_BATCH)
        and not _OF_A_VARIANT.fullmatch(key(cell.column.heading))
    ]


def _with_sku(line: SheetLine, family: str, label: str) -> SheetLine:
    """Shops do not insist on SKUs. This one is the same in every export, so importing again finds its product."""
    if family and not line.text(Meaning.SKU):
        line.cells.append(Cell(_SKU, "-".join([family, *re.findall(r"[\w.]+", label)])))
        line.notes.append(tr("Row {} has no SKU, so one was made from its handle or parent.").format(line.number))
    return line
