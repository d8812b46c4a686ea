"""Surveying an .xlsb workbook, whose parts are rows of records as [MS-XLSB] lays them out."""

from collections.abc import Iterator
from gettext import gettext as tr
from io import BufferedReader
from struct import unpack_from
from typing import IO

from descriptors.tasks import Progress, Task
from index.sheets.files import limits
from index.sheets.files.drawings import floating_pictures
from index.sheets.files.number_formats import BUILT_IN
from index.sheets.files.package import Package
from index.sheets.files.survey import Survey

WORKBOOK = "xl/workbook.bin"

_ROW, _SHARED_TEXT_CELL, _SHARED_TEXT, _FORMAT, _STYLE = 0, 7, 19, 44, 47
_WORKSHEET, _FILTER_COLUMN, _CELL_STYLES_BEGIN, _CELL_STYLES_END = 156, 163, 617, 618
_FILLED_CELLS = {*range(2, 12), 62}
_HIDDEN = 0x10
TWIPS_IN_A_POINT = 20


class XlsbSurveyor:
    def __init__(self, package: Package) -> None:
        self._package = package
        links = package.links(WORKBOOK)
        self._parts = {}
        for kind, record in self._records(WORKBOOK):
            if kind == _WORKSHEET and (link := _text(record, 8)) in links:
                self._parts[_text(record, 12 + 2 * len(link))] = links[link].part
        self._styles = self._read_styles()
        texts = self._records("xl/sharedStrings.bin")
        self._lengths = [len(record) // 2 for kind, record in texts if kind == _SHARED_TEXT]
        self._text_length = 0

    def survey(self, worksheet: str) -> Task[Survey]:
        survey = Survey(floating=list(floating_pictures(self._package, self._parts[worksheet])))
        row = width = 0
        for kind, record in self._records(self._parts[worksheet]):
            if kind in _FILLED_CELLS:
                column, style = unpack_from("<II", record)
                limits.check_extent(row + 1, width := max(width, column + 1))
                if code := self._styles.get(style & 0xFFFFFF):
                    survey.formats[column][row] = code
                if kind == _SHARED_TEXT_CELL:
                    self._text_length += self._lengths[unpack_from("<I", record, 8)[0]]
                    limits.check_unpacked_size(self._text_length)
            elif kind == _ROW:
                row, height, flags = unpack_from("<I4xHxB", record)
                if flags & _HIDDEN:
                    survey.hidden.add(row)
                elif survey.floating:
                    survey.heights.own[row] = height / TWIPS_IN_A_POINT
                if row % limits.ROWS_BETWEEN_REPORTS == 0:
                    yield Progress(tr("Reading the sheet"))
            elif kind == _FILTER_COLUMN:
                survey.is_filtered = True
        return survey

    def _read_styles(self) -> dict[int, str]:
        codes = dict(BUILT_IN)
        styles: list[str] = []
        for kind, record in self._records("xl/styles.bin"):
            if kind == _FORMAT:
                codes[unpack_from("<H", record)[0]] = _text(record, 2)
            elif kind == _STYLE:
                styles.append(codes.get(unpack_from("<H", record, 2)[0], ""))
            elif kind == _CELL_STYLES_BEGIN:
                styles.clear()  # Those were the named styles.
            elif kind == _CELL_STYLES_END:
                break
        return dict(enumerate(styles))

    def _records(self, part: str) -> Iterator[tuple[int, bytes]]:
        if part in self._package.names:
            with self._package.open(part) as packed:
                file = BufferedReader(packed)  # type: ignore[type-var]
                while file.peek(1):
                    yield _number(file), file.read(_number(file))


def _number(file: IO[bytes]) -> int:
    """Seven bits a byte, for as long as the eighth is set."""
    number = 0
    for shift in (0, 7, 14, 21):
        byte = file.read(1)[0]
        number |= (byte & 0x7F) << shift
        if byte < 0x80:
            break
    return number


def _text(record: bytes, start: int) -> str:
    [letters] = unpack_from("<I", record, start)
    return record[start + 4 : start + 4 + 2 * letters].decode("utf-16-le", errors="replace")
