"""A number with what its Excel format adds: zeros, words, a percent sign or a fraction bar. It is never rounded."""

import operator
import re
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from math import isclose, isfinite
from typing import NamedTuple

from index.model.notation import WorkbookNumber
from index.model.units import marks

BUILT_IN = {9: "0%", 10: "0.00%", 12: "# ?/?", 13: "# ??/??"} | dict.fromkeys((2, 4, 7, 8, 39, 40, 43, 44), "0.00")
"""Those that add something. Their currency is the reader's own, so the file does not tell it."""
LONGEST_FORMAT = 255
FINEST_FRACTION = 128

_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|general|e[-+]0+|(?<=[?#0])/[?#\d]+|.', re.IGNORECASE)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+(?:\.\d+)?)\]")
_FIGURE = re.compile(r"(\D*?)(\d+(?:[.,'\s]\d+)*|[.,]\d+)(/\d+)?((?:\D|(?<=[a-z])2)*)")
_TESTS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "<>": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


class _Section(NamedTuple):
    """One of a format's parts between semicolons."""

    before: str = ""
    after: str = ""
    places: str = ""
    """Such as `##0.00%` or `#?/?`."""
    between: tuple[str, ...] = ()
    """The text to the left of each digit of the whole number."""
    condition: tuple[str, float] | None = None

    def applies_to(self, value: float) -> bool:
        return bool(self.places) and (not self.condition or _TESTS[self.condition[0]](value, self.condition[1]))


def shown(value: float, number_format: str) -> WorkbookNumber:
    """A section for negative numbers or nought is not used, since it may hide the sign or the figure."""
    if not isfinite(value):
        return WorkbookNumber(value)
    section = next((each for each in _sections(number_format) if each.applies_to(value)), _Section())
    # Excel keeps 15 digits. The rest are the noise of binary fractions.
    number = Decimal(f"{abs(value):.15g}")
    if "%" in section.places:
        figure = f"{(100 * number).normalize():f}"
    else:
        figure = ("/" in section.places and _fraction(abs(value))) or _decimal(number, section)
    return WorkbookNumber(f"{'-' if value < 0 else ''}{section.before}{figure}{section.after}".strip())


def shown_text(text: str, number_format: str) -> str:
    """With the words of such a format as `"TL-"@`."""
    section = next((each for each in _sections(number_format) if each.places == "@"), _Section())
    return f"{section.before}{text}{section.after}".strip() if text else ""


def adds_to_text(number_format: str) -> bool:
    return shown_text("@", number_format) != "@"


def format_showing(value: float, text: str) -> str:
    """A format that adds to the value what this text does, for files that have the text but not its format."""
    if not isfinite(value) or len(text) > LONGEST_FORMAT:
        return ""
    if value >= 0 and value % 1 == 0:
        if code := re.fullmatch(rf"(|.*[^\d.,])(0*{int(value)})(|[^\d.,].*)", text):
            return quoted(code[1]) + "0" * len(code[2]) + quoted(code[3])
        if re.fullmatch(r"0[\d -]*|\d+-[\d-]+", text) and int(re.sub(r"\D", "", text)) == value:
            return re.sub(r"\d", "0", text)
    if not (figure := _FIGURE.fullmatch(text.strip("()") if value < 0 else text)):
        return ""
    before, digits, bar, after = figure.groups()
    before = quoted(before.replace("-", "") if value < 0 else before)
    if bar:
        return f"{before}# ?/?{quoted(after)}" if abs(value) < 1000 else ""
    # The text may be of something else, such as a date or thousands.
    figures = int(re.sub(r"\D", "", digits))
    decimals = next((count for count in range(16) if abs(figures - abs(value) * 10**count) < 1), None)
    if decimals is None or "%" in after:
        return ""
    return before + "0" + ("." + "0" * decimals if decimals else "") + quoted(after)


def quoted(text: str) -> str:
    return "".join(f"\\{letter}" for letter in text)


def _decimal(number: Decimal, section: _Section) -> str:
    whole, _, fraction = f"{number:f}".partition(".")
    if "/" not in section.places:
        left, _, right = section.places.partition(".")
        whole, fraction = whole.zfill(left.count("0")), fraction.ljust(right.count("0"), "0")
        if any(section.between) and not fraction:
            texts = [""] * len(whole) + list(section.between)
            whole = whole[0] + "".join(map(operator.add, texts[len(texts) - len(whole) + 1 :], whole[1:]))
    return f"{whole}.{fraction}" if fraction else whole


def _fraction(value: float) -> str:
    """Empty unless it is exact."""
    part = Fraction(value % 1).limit_denominator(FINEST_FRACTION)
    if part.denominator == 1 or not isclose(part, value % 1, abs_tol=1e-9):
        return ""
    return f"{int(value)} {part}" if value >= 1 else str(part)


@lru_cache(maxsize=256)
def _sections(number_format: str) -> tuple[_Section, ...]:
    groups: list[list[str]] = [[]]
    for token in _TOKEN.findall(number_format[:LONGEST_FORMAT]):
        if token == ";":
            groups.append([])
        else:
            groups[-1].append(token)
    return tuple(map(_section, groups))


def _section(tokens: list[str]) -> _Section:
    places, texts, condition = "", [""], None
    for token in tokens:
        if token in "0#?@" or token.lower() == "general":
            places += token if len(token) == 1 else "#"
            texts.append("")
        elif token == "," and places and not texts[-1]:
            places += token
        elif (token == "." and "." not in places and not (places and texts[-1])) or re.match(r"/.", token):
            places += token[0]
        elif test := _CONDITION.fullmatch(token):
            condition = test[1], float(test[2])
        else:
            places += "%" if token == "%" else ""
            texts[-1] += _literal(token)
    # A last comma counts in thousands, and the text beside it, such as "k", is untrue of the whole number.
    if places.endswith(",") or any(re.match(r"[Ee][-+]", token) for token in tokens):
        return _Section(places="#", condition=condition)
    whole_digits = len(re.findall(r"[0#?]", places.partition(".")[0]))
    return _Section(texts[0], texts[-1], places, tuple(texts[1:whole_digits]), condition)


def _literal(token: str) -> str:
    match token[0]:
        case '"':
            return token[1:-1]
        case "\\":
            return token[1:]
        case "[":
            sign = token[2:-1].partition("-")[0] if token.startswith("[$") else ""
            return sign if marks(sign).currency else ""
    return "" if len(token) > 1 else token.replace("\u00a0", " ")
