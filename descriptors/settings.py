"""The parameters that a user may set: what each allows, and how its values are written."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from gettext import gettext as tr
from typing import Any, Protocol


class Setting(Protocol):
    @property
    def label(self) -> str:
        """The setting's name, in the paper's terms."""

    @property
    def allowed(self) -> str:
        """Its values in words, to follow "takes"."""

    def value_of(self, text: str) -> Any:
        """The value that `written` gives that text for. A `ValueError` if there is none, or it is not allowed."""


@dataclass(frozen=True, eq=False)
class Settings(Mapping[str, Setting]):
    """A descriptor's settings, by the names of their parameters."""

    by_name: Mapping[str, Setting] = field(default_factory=dict)
    length_for: Callable[[Mapping[str, Any]], int] | None = None
    """The descriptor's length for given parameters, if a setting changes it. It may raise `ValueError` to refuse."""
    added_later: tuple[str, ...] = ()
    """Parameters that join the descriptor's identity only once varied, so that adding one keeps stored features."""

    def __getitem__(self, name: str) -> Setting:
        return self.by_name[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.by_name)

    def __len__(self) -> int:
        return len(self.by_name)


def written(value: object) -> str:
    """A setting's value as text, such as `5`, `1.5` or `2,3,4,7`."""
    if isinstance(value, tuple | list):
        return ",".join(map(written, value))
    return str(value).removesuffix(".0")


@dataclass(frozen=True)
class WholeSetting:
    label: str
    least: int
    most: int
    step: int = 1

    @property
    def allowed(self) -> str:
        words = tr("{least} to {most}") if self.step == 1 else tr("{least} to {most} in steps of {step}")
        return words.format(least=self.least, most=self.most, step=self.step)

    def value_of(self, text: str) -> int:
        if int(text) not in range(self.least, self.most + 1, self.step):
            raise ValueError(text)
        return int(text)


@dataclass(frozen=True)
class NumberSetting:
    label: str
    least: float
    most: float

    @property
    def allowed(self) -> str:
        return tr("any number from {least} to {most}").format(least=written(self.least), most=written(self.most))

    def value_of(self, text: str) -> float:
        if not self.least <= float(text) <= self.most:
            raise ValueError(text)
        # 2 and 2.0 must have one identity.
        return int(float(text)) if float(text).is_integer() else float(text)


@dataclass(frozen=True)
class OneOf:
    label: str
    choices: tuple[object, ...]

    @property
    def allowed(self) -> str:
        return tr("one of {}").format(", ".join(map(written, self.choices)))

    def value_of(self, text: str) -> object:
        return self.choices[[written(choice) for choice in self.choices].index(text)]


@dataclass(frozen=True)
class Several:
    """A tuple of values, each of which `each` allows."""

    each: Setting
    fewest: int
    most: int
    rising: bool = True

    @property
    def label(self) -> str:
        return self.each.label

    @property
    def allowed(self) -> str:
        count = str(self.most) if self.fewest == self.most else WholeSetting("", self.fewest, self.most).allowed
        if self.rising:
            return tr("{count} rising values between commas, each {each}").format(count=count, each=self.each.allowed)
        return tr("{count} values between commas, each {each}").format(count=count, each=self.each.allowed)

    def value_of(self, text: str) -> tuple[Any, ...]:
        values = [self.each.value_of(part.strip()) for part in text.split(",")]
        if not self.fewest <= len(values) <= self.most or (self.rising and values != sorted(set(values))):
            raise ValueError(text)
        return tuple(values)
