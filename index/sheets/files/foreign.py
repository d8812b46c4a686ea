"""Saying what a file is that has a sheet's name, but is none."""

import re
from collections.abc import Set
from gettext import gettext as tr
from typing import NoReturn

from index.model.errors import SheetError


def refuse_foreign_bytes(start: bytes) -> None:
    kinds = {
        rb"\s*%PDF-": tr("a PDF"),
        rb"\{\\rtf": tr("a text document"),
        rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|II\*\x00|MM\x00\*|RIFF....WEBP": tr("a picture"),
        rb"\x1f\x8b|Rar!\x1a|7z\xbc\xaf": tr("a compressed archive"),
    }
    for signature, kind in kinds.items():
        if re.match(signature, start, re.DOTALL):
            _refuse(kind)
    if re.match(rb"(?:\xef\xbb\xbf)?\s*(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?MIME-Version:", start, re.IGNORECASE):
        message = tr("The file is a web archive (MHTML) or an e-mail. Open it, and save its sheet as .xlsx or CSV.")
        raise SheetError(message)


def refuse_foreign_zip(names: Set[str]) -> NoReturn:
    if any(name.endswith((".iwa", "Index.zip")) for name in names):
        raise SheetError(tr("The file is from Apple's Numbers or Pages. Export it from there to Excel or CSV."))
    if names & {"word/document.xml", "ppt/presentation.xml", "content.xml"}:
        _refuse(tr("a text document or presentation"))
    raise SheetError(tr("The file is a zip archive, not a workbook. Unpack it, and choose the sheet inside."))


def refuse_foreign_office_file(data: bytes) -> None:
    if "WordDocument".encode("utf-16-le") in data and "Workbook".encode("utf-16-le") not in data:
        _refuse(tr("a text document"))


def _refuse(kind: str) -> NoReturn:
    raise SheetError(tr("The file is {}, not a sheet. Ask for the list as .xlsx or CSV.").format(kind))
