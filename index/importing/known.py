"""Finding the SKUs that exist in the names of files and folders."""

import re
from collections.abc import Collection

from index.importing import names
from index.importing.names import words
from index.model.text import fold


class KnownSkus:
    """SKUs, as file names spell them: in any case, and with any mark for a space, a hyphen or a slash."""

    def __init__(self, skus: Collection[str]) -> None:
        self._by_fold = {fold(sku): sku for sku in skus}
        self._by_words = {_spelling(sku): sku for sku in skus}
        self._numbered = {_spelling(base) for base, number in map(names.before_number, skus) if number is not None}

    def exactly(self, name: str) -> str | None:
        return self._by_fold.get(fold(name)) or (self._by_words.get(key) if (key := _spelling(name)) else None)

    def has_numbered(self, base: str) -> bool:
        return _spelling(base) in self._numbered

    def leading(self, name: str) -> str | None:
        """The longest that starts the name. Arctic is not Arctic Sand, nor GK05 the code GK05-3060."""
        if sku := self.exactly(name):
            return sku
        for end in reversed([word.end() for word in re.finditer(r"[^\W_]+", name)]):
            sku = self.exactly(name[:end])
            if sku and not names.says_nothing(sku) and (names.is_ending(name[end:]) or names.ends_a_code(name, end)):
                return sku
        return None

    def within(self, name: str) -> str | None:
        """The longest that starts the name, or a code with letters that stands later in it."""
        if sku := self.leading(name):
            return sku
        if names.is_code(names.first_word(name)):
            return None
        later = (self.leading(name[gap.end() :]) for gap in re.finditer(r"[\s_(-]+", name))
        return max((sku for sku in later if sku and names.is_code(sku) and not sku.isdigit()), key=len, default=None)


def _spelling(name: str) -> str:
    return " ".join(words(name))
