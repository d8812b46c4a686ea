"""What the parts of one file's or folder's name say: a code, a view of a product, a count, or nothing."""

import re

from descriptors.pictures.scenes import ROOM_NAMES
from index.model.text import fold

_GAP = r"[\s_.,+-]"
_VIEWS = (
    r"close.?up|det(ail|alle|taglio)s?|zoom|macro|swatch|thumb(nail)?|full(.?(slab|size|view|sheet))?|scaled|copy|kopie"
    r"|(hi(gh)?|low?).?res|room.?(scene|set|shot)|scene|lifestyle|in.?situ|ambien(te|ce)|ambiance"
    r"|face|img|image|photo|foto|pic|view"
)
_VIEWS_OR_WORDS = (
    rf"{ROOM_NAMES}|front|back|side|top|main|alt|hero|angle|edge|close|slab|sample|texture|web|large|small|hd|hr|lr"
    r"|vorne|hinten|recto|verso|(?<=_)[a-f]"
)
"""These may also end a product's name, as in Sea Side."""
_CAMERAS = (
    r"img|image|dsc[nf]?|_?mg|pxl|mvimg|pict?|cimg|gopr|dji|sam|wa|photo|foto|bild|picture|scan|screen.?shot"
    r"|whatsapp|signal|untitled|unnamed|download|at|am|pm|mp|hdr|burst|edited"
)
_KINDS_OF_PICTURE = (
    r"(image|photo|foto|picture|pic|scene|face|close.?up|thumb|thumbnail|slab|sample|texture|original)s?"
    r"|swatches|bilder|jpe?g|png|tiff?|webp|print|\d+.?(dpi|px)"
)
_PLACES = (
    r"new|old|final|folder|files|in|inbox|stock|products?|tiles|delivery|supplier|batch|scans?|downloads?|desktop"
    r"|documents|te?mp|dcim|camera|roll|^1\d\d(canon|apple|andro|media|msdcf|olymp|gopro|n[a-z\d_]{4}|_[a-z]{4})"
)
_COUNT = r"0*\d{1,2}"
_DATE = r"20\d\d([\W_]?\d\d){0,5}"
_DAY = r"20[0-3]\d[\W_]?(0[1-9]|1[0-2])[\W_]?[0-3]\d"
_BY = r"[\s_-]*[x\N{MULTIPLICATION SIGN}][\s_-]*"
_SIZE = rf"\d+([.,]\d+)?{_BY}\d+\w*|\d+[cm]m"


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_VIEW = _pattern(rf"{_GAP}+({_VIEWS})({_GAP}?{_COUNT})?$")
_REPEAT = _pattern(rf"({_GAP}*\(\d{{1,3}}\)|{_GAP}+f{_COUNT})$")
_VIEW_OR_WORD = _pattern(rf"{_GAP}+({_VIEWS_OR_WORDS})({_GAP}?{_COUNT})?$")
_NUMBER = _pattern(rf"[\s_-]+({_COUNT})$")
_END = r"(?![^\W\d_])"
_PART_OF_A_VIEW = _pattern(rf"[\W_]|({_VIEWS}|{_VIEWS_OR_WORDS}|f(?=0?\d(?!\d))){_END}|{_COUNT}(?!\d)")
_START_OF_A_CAMERAS = _pattern(rf"[\W_]*(({_CAMERAS}){_END}|{_DAY}[\W_]|p\d{{7}})")
_PART_OF_A_CAMERAS = _pattern(rf"({_CAMERAS}){_END}|[\W\d_]|^p")
_PART_OF_A_KIND = _pattern(rf"[\W_]|({_KINDS_OF_PICTURE}|{_VIEWS}|{_VIEWS_OR_WORDS}){_END}")
_PART_OF_A_PLACE = _pattern(rf"({_PLACES}){_END}|{_PART_OF_A_KIND.pattern}|{_DATE}(?!\d)|(?<=\D)\d\d?(?!\d)")
_NOT_A_CODE = _pattern(rf"{_SIZE}|{_DAY}|\d\d?|f0?\d")
_CUT_SIZE = _pattern(rf"\d([cm]m|in|\W)?{_BY}$")
_LAST_WORD_OF_A_NAME = _pattern(r"(?P<gap>[\W_])(face|view)(?![a-z]|(?P=gap)?\d)")
"""Split Face and Ocean View are names, but `Nero face 2` is a picture of Nero."""
_GOES_ON = _pattern(rf"\.|{_BY}\d")

_PREFIX = r"[A-Z]{1,4}|[A-Za-z]{1,2}"
_WORD_END = r"(?![^\W_])"
_BEFORE_DIGITS = rf"(({_PREFIX})[ _.-]|[^\W\d_]+-(?=\d{{3}}))(?=\d\d)(?!(?i:{_SIZE}))"  # TL 1001, Tile-001
_CHAINED_PREFIXES = rf"(({_PREFIX})-)+(?=[A-Z]*\d\d)"  # AB-CD-12
_FACE_NUMBER = rf"(?i:f?\d|f\d\d|0\d){_WORD_END}"
_HYPHENATED_PART = rf"-(?!{_FACE_NUMBER})([^\W_]*\d[^\W_]*|[A-Z]{{1,3}}{_WORD_END})"  # GK05-3060, TL-1003-GR
_SPACED_PART = rf" \d{{3,}}{_WORD_END}"  # 610 010 234
_FIRST_WORD = re.compile(
    rf"({_BEFORE_DIGITS}|{_CHAINED_PREFIXES})?[^\s_-]+((?<=\d)({_HYPHENATED_PART})+|({_SPACED_PART})+)?"
)


def words(name: str) -> tuple[str, ...]:
    """One form for names that differ only in case and in what lies between their words."""
    return tuple(re.findall(r"[^\W_]+", fold(name)))


def says_nothing(name: str) -> bool:
    """Of which product it shows: `2`, `front`, `IMG_4021`."""
    return is_only_views(name) or is_from_a_camera(name)


def is_only_views(name: str) -> bool:
    """A code such as `007` is known from a count by what follows it."""
    return not _PART_OF_A_VIEW.sub("", name) and not re.match(r"0\d\d[\W_]+\w", name)


def is_ending(rest: str) -> bool:
    """Whether what follows a product's name only tells its pictures apart."""
    return is_only_views(rest) and not _LAST_WORD_OF_A_NAME.match(rest)


def ends_a_code(name: str, end: int) -> bool:
    """Whether a whole code ends there, so that any words may follow. Not in `Metro 10 x 20`."""
    is_whole = end >= len(first_word(without_views(name))) and not _GOES_ON.match(name, end)
    return is_whole and any(map(str.isdigit, name[:end]))


def is_from_a_camera(name: str) -> bool:
    return bool(_START_OF_A_CAMERAS.match(name)) and not _PART_OF_A_CAMERAS.sub("", name)


def could_be_any_folder(name: str) -> bool:
    """`High res`, `New folder (2)`, `100CANON`, `2025-03`."""
    return not _PART_OF_A_PLACE.sub("", name)


def is_kind_of_picture(folder: str) -> bool:
    """`High res`, `Room scenes`: equal names in two such folders are one product's."""
    return not _PART_OF_A_KIND.sub("", folder)


def is_word_for_pictures(folder: str) -> bool:
    """`images`, `JPG`."""
    return bool(re.fullmatch(_KINDS_OF_PICTURE, folder, re.IGNORECASE))


def is_size(name: str) -> bool:
    return bool(re.fullmatch(_SIZE, name, re.IGNORECASE))


def first_word(name: str) -> str:
    """A code counts as one word, even with a hyphen or a space in it: `TL-1001`, `TL 1001`, `GK05-3060`."""
    found = _FIRST_WORD.search(name)
    return found[0] if found and not is_from_a_camera(name) else name


def is_code(name: str) -> bool:
    """One such word with a digit in it, which is not a size, a date, a count or a camera's number."""
    is_numbered_word = re.search(r"\d", name) and first_word(name) == name
    return bool(is_numbered_word) and not (_NOT_A_CODE.fullmatch(name) or is_from_a_camera(name))


def is_prefix_of_codes(name: str) -> bool:
    return bool(re.fullmatch(_PREFIX, name))


def names_a_view(name: str) -> bool:
    return bool(_VIEW.search(name) or _VIEW_OR_WORD.search(name))


def without_views(name: str) -> str:
    """Without the endings that are never part of a product's name: `_closeup`, ` (2)`, `_F1`."""
    found = _VIEW.search(name) or _REPEAT.search(name)
    if not found or not (rest := name[: found.start()]):
        return name
    is_end_of_code = _FIRST_WORD.fullmatch(name) and is_prefix_of_codes(rest)  # As in AB-F12.
    is_end_of_name = _LAST_WORD_OF_A_NAME.match(found[0]) and not (is_code(rest) or names_a_view(rest))
    return name if is_end_of_code or is_end_of_name else without_views(rest)


def before_possible_view(name: str) -> str:
    return _VIEW_OR_WORD.sub("", name) or name


def before_number(name: str) -> tuple[str, int | None]:
    """The last side of a size is no such number."""
    found = _NUMBER.search(name)
    if not found or not found.start() or _CUT_SIZE.search(name[: found.start(1)]):
        return name, None
    return name[: found.start()], int(found[1])
