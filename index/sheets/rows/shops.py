"""Other programs spread a product over several rows, or list more than goods. Here each line comes to stand alone."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from gettext import gettext as tr

from index.model.text import fold
from index.sheets.meanings.columns import Column, recognised
from index.sheets.meanings.headings import LENGTHS, MONEY, OF_A_BATCH, WORDS, Layout, Meaning, Role, key
from index.sheets.rows.lines import Cell, SheetLine
from index.sheets.rows.remarks import numbers_of
from index.sheets.tables.table import SheetTable

_OF_A_VARIANT = re.compile(r"variant.*|barcode|compareatprice|saleprice|specialprice|gtin.*|weight(value|unit).*")
_OF_ONE_VALUE = {*LENGTHS, Meaning.SHADE, Meaning.CALIBRE, Meaning.UNIT, Meaning.M2_PER_BOX, Meaning.PIECES_PER_BOX}
_OPTION_MEANINGS = {*_OF_ONE_VALUE, Meaning.MATERIAL, Meaning.SUPPLIER, Meaning.FINISH}
# Magento has size=60x60,finish=Matt, PrestaShop Size:60x60:1,Finish:Matt:2 and Odoo Size: 60x60,Finish: Matt.
_ATTRIBUTE = re.compile(r"([^,=:]+)[=:] ?(.*?)(?::\d*){0,2}(?:,(?=[^,=:]+[=:])|$)", re.DOTALL)
_SKU = Column("SKU", Meaning.SKU)
_NAME = Column("Name", Meaning.NAME)
_QUANTITY = Column("Stock", Meaning.QUANTITY)
_LOCATION = Column("Location", Meaning.LOCATION)

Lines = Sequence[SheetLine]


def standing_alone(lines: Lines, table: SheetTable, notes: list[str]) -> Iterator[SheetLine]:
    if table.layout is Layout.PLAIN:
        yield from lines
        return
    yield from (line for line in lines if line.problem)
    if others := [line for line in lines if not (line.problem or _is_goods(line))]:
        notes.append(tr("Services, sets and translations are passed over: row {}.").format(numbers_of(others)))
    goods = [line for line in lines if not line.problem and _is_goods(line)]
    untracked = {"0", ""} if table.layout is Layout.SHOPIFY else {"0"}
    has_tracker = any(column.role is Role.TRACKER for column in table.columns)
    if table.layout is Layout.QUICKBOOKS:
        goods = [replace(line, cells=list(map(_without_categories, line.cells))) for line in goods]
    for line in (_shopify if table.layout is Layout.SHOPIFY else _families)(goods):
        trackers = {text for column, text in line.cells if column.role is Role.TRACKER} or {""}
        yield from _with_stock(line, is_tracked=not (has_tracker and trackers <= untracked))


def _is_goods(line: SheetLine) -> bool:
    return line.under(Role.TYPE).split(",")[0] not in WORDS["no-goods"] and not line.under(Role.STORE_VIEW)


def _without_categories(cell: Cell) -> Cell:
    """QuickBooks calls an item `Tile:Porcelain:Dune`."""
    is_path = cell.column.meaning is Meaning.NAME and "product" in key(cell.column.heading)
    return cell._replace(text=cell.text.rpartition(":")[2] or cell.text) if is_path else cell


def _with_stock(line: SheetLine, *, is_tracked: bool) -> Iterator[SheetLine]:
    """A line for each place that has a column. Stock that is not tracked, or is the parent's, has no count."""
    stock = [cell for cell in line.cells if cell.column.meaning is Meaning.QUANTITY]
    rest = [cell for cell in line.cells if cell.column.meaning is not Meaning.QUANTITY]
    counts = [cell for cell in stock if is_tracked and cell.text != "parent" and cell.text not in WORDS["nothing"]]
    if not counts and line.under(Role.IN_STOCK) == "0":
        counts = [Cell(_QUANTITY, "0")]
    if not counts:
        yield replace(line, cells=[cell for cell in rest if cell.column.meaning is not Meaning.LOCATION])
    for count in counts:
        place = [Cell(_LOCATION, count.column.heading)] if count.column.role is Role.STOCK_OF_PLACE else []
        yield replace(line, cells=[*rest, *place, count])


def _shopify(lines: Lines) -> Iterator[SheetLine]:
    """The rows of one handle are a product: the first describes it, and any of them may add a variant or a photo."""
    groups: defaultdict[str, list[SheetLine]] = defaultdict(list)
    for line in lines:
        groups[fold(line.under(Role.HANDLE)) or str(line.number)].append(line)
    for group in groups.values():
        head = next((line for line in group if line.text(Meaning.NAME)), group[0])
        variants = [line for line in group if _is_variant(line)] or [head]
        photos = [cell for line in group for cell in line.cells if cell.column.meaning is Meaning.PHOTOS]
        claimed = {line.under(Role.VARIANT_PHOTO) for line in variants}
        options = [_options(line, head) for line in variants]
        has_kinds, inherited = len(set(map(_label, options))) > 1, _inherited(head)
        for line, own_options in zip(variants, options, strict=True):
            # The rest of the gallery may show other colours, which would spoil the matching of this one.
            own, label = line.under(Role.VARIANT_PHOTO), _label(own_options) if has_kinds else ""
            shown = [c for c in photos if len(claimed) == 1 or (c.text == own if own else c.text not in claimed)]
            cells = [cell for cell in line.cells if cell.column.meaning is not Meaning.PHOTOS]
            name = [Cell(_NAME, f"{title} - {label}")] if label and (title := head.text(Meaning.NAME)) else []
            cells = [*name, *own_options, *cells, *(inherited if line is not head else ()), *shown]
            yield _with_sku(replace(line, cells=cells), head.under(Role.HANDLE), label)


def _families(lines: Lines) -> Iterator[SheetLine]:
    """A variation has whatever of its parent's it leaves blank, and the parent is no product."""
    parent_of = _parents(lines)
    have_variations = {parent.number for line in lines if (parent := parent_of(line))}
    for line in lines:
        if line.number in have_variations:
            continue
        options = _options(line, line)
        cells = options + line.cells
        if parent := parent_of(line):
            cells += [cell for cell in _options(parent, parent) if not _is_list(cell.text)] + _inherited(parent)
            if line.text(Meaning.PHOTOS) in WORDS["nothing"]:
                cells += [cell for cell in parent.cells if cell.column.meaning is Meaning.PHOTOS]
        if parent and parent.code and _label(options):
            yield _with_sku(replace(line, cells=cells), parent.code, _label(options))
        else:
            own = line.under(Role.ID) or line.text(Meaning.NAME)
            yield _with_sku(replace(line, cells=cells), f"ID-{own}" if own.isdigit() else own, "")


def _parents(lines: Lines) -> Callable[[SheetLine], SheetLine | None]:
    """WooCommerce's variation names its parent, by SKU or as `id:12`. Magento's parent names its variations."""
    named: dict[str, SheetLine] = {}
    naming: dict[str, SheetLine] = {}
    for line in lines:
        if "variable" in key(line.under(Role.TYPE)):
            named |= {name: line for name in (fold(line.code), f"id:{line.under(Role.ID)}") if name}
        naming |= {fold(sku): line for sku in re.findall(r"(?:^|\|)sku=([^,|]+)", line.under(Role.VARIATIONS))}
    return lambda line: named.get(fold(line.under(Role.PARENT))) or naming.get(fold(line.code))


def _is_variant(line: SheetLine) -> bool:
    return any(map(line.text, (Meaning.SKU, Meaning.PRICE, Meaning.QUANTITY))) or bool(line.under(Role.OPTION_VALUE))


def _options(line: SheetLine, named_in: SheetLine) -> list[Cell]:
    """Each pair of a name and a value, as if the name were a heading."""
    names = _numbered(named_in, Role.OPTION_NAME) | _numbered(line, Role.OPTION_NAME)
    pairs = [(names[number], value) for number, value in _numbered(line, Role.OPTION_VALUE).items() if number in names]
    pairs += [
        (name.strip(), value.strip('" ')) for name, value in _ATTRIBUTE.findall(line.under(Role.ATTRIBUTES)[:10_000])
    ]
    return [
        Cell(_option_column(name, is_list=_is_list(value)), value if _is_list(value) else value.replace("\\,", ","))
        for name, value in pairs
        if value and key(value) != "defaulttitle"
    ]


def _numbered(line: SheetLine, role: Role) -> dict[str, str]:
    return {_number_in(column.heading): text for column, text in line.cells if column.role is role}


@lru_cache(maxsize=1024)
def _number_in(heading: str) -> str:
    return "".join(filter(str.isdigit, heading))


@lru_cache(maxsize=1024)
def _option_column(name: str, *, is_list: bool) -> Column:
    column = recognised(name)
    is_usable = column.meaning in _OPTION_MEANINGS and not (is_list and column.meaning in _OF_ONE_VALUE)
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
        if cell.column.meaning not in (Meaning.SKU, Meaning.PHOTOS, Meaning.STRUCTURE, *MONEY, *OF_A_BATCH)
        and not _OF_A_VARIANT.fullmatch(key(cell.column.heading))
    ]


def _with_sku(line: SheetLine, family: str, label: str) -> SheetLine:
    """These programs do not insist on SKUs. This one is the same in every export, so the next finds its product."""
    if family and not line.text(Meaning.SKU):
        line.cells.append(Cell(_SKU, "-".join([family, *re.findall(r"[\w.]+", label)])))
        line.notes = [tr("Row {} has no SKU, so one was made for it.").format(line.number)]
    return line
