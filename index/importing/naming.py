"""Guessing, from the names of files and folders, how a delivery groups into products."""

import re
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from statistics import median

from index.importing.sources import ProductFrom
from index.model.text import fold

MOST_FACES = 40
"""A typical group with more is a range or a day's shooting."""
TELLING_SHARE = 0.25

SAYS_NOTHING = re.compile(r"([\W\d_]|img|image|dsc[nf]?|pxl|photo|scan|face|front|back|side|detail|room|f|p)*+")
NOT_A_CODE = re.compile(
    r"\d+[x\N{MULTIPLICATION SIGN}]\d+\w*|20\d\d(-?\d\d-?\d\d)?|\d\d?|(img|image|dsc[nf]?|pxl|photo|scan|face|f)\d+"
)

Skus = Mapping[ProductFrom, Sequence[str]]


def suited_rule(skus: Skus, in_stock: Container[str]) -> ProductFrom:
    """`skus` has each file's SKU under each rule; `in_stock` has folded SKUs."""
    folded = {rule: [fold(sku) for sku in skus[rule]] for rule in ProductFrom}
    stems, folders, words = folded[ProductFrom.FILE], folded[ProductFrom.FOLDER], folded[ProductFrom.FIRST_WORD]
    if not stems:
        return ProductFrom.FILE
    known = {rule: sum(sku in in_stock for sku in folded[rule]) for rule in ProductFrom}
    if known[best := max(known, key=known.__getitem__)] >= TELLING_SHARE * len(stems):
        return best
    if _could_be_products(folders) and _mostly(_named_by_folder(stems, folders, words)):
        return ProductFrom.FOLDER
    if _could_be_products(words) and len(set(words)) < len(set(stems)) and _mostly(list(map(_is_code, words))):
        return ProductFrom.FIRST_WORD
    return ProductFrom.FILE


def _named_by_folder(stems: Sequence[str], folders: Sequence[str], words: Sequence[str]) -> list[bool]:
    """For each file, whether its folder says more of its product than its own name does."""
    has_several, uses = len(set(folders)) > 1, Counter(stems)

    def is_so(stem: str, folder: str, word: str) -> bool:
        if stem.startswith(folder) and (_is_code(folder) or SAYS_NOTHING.fullmatch(stem.removeprefix(folder))):
            return True
        if _is_code(word):
            return False
        return has_several and (_is_code(folder) or uses[stem] > 1 or bool(SAYS_NOTHING.fullmatch(stem)))

    return list(map(is_so, stems, folders, words))


def _is_code(name: str) -> bool:
    """One word with a digit in it, which is not a size, a date, a count or a camera's number."""
    return bool(re.fullmatch(r"\S*\d\S*", name)) and not NOT_A_CODE.fullmatch(name)


def _could_be_products(skus: Sequence[str]) -> bool:
    return median(Counter(skus).values()) <= MOST_FACES


def _mostly(votes: Sequence[bool]) -> bool:
    return sum(votes) > len(votes) / 2
