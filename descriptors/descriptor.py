"""What a descriptor is."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from gettext import gettext as tr
from hashlib import sha256
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from descriptors.bands import OnEachBand
from descriptors.distances import FOR_NON_NEGATIVE, Distance, Vector
from descriptors.maps import PixelMap, spread_to
from descriptors.matching import Extensible, Learner
from descriptors.pictures.channels import MOST_BANDS
from descriptors.pictures.picture import COLOUR_BANDS, Picture
from descriptors.settings import Setting, WholeSetting, written
from descriptors.tasks import Task
from descriptors.vocabularies.vocabulary import Vocabulary

PER_CHANNEL = "per-channel"
BANDS = WholeSetting(tr("Bands"), 1, MOST_BANDS)


class Family(StrEnum):
    COLOUR = "colour"
    TEXTURE = "texture"
    """Reads nothing of a picture but its `grey` and its `mask`."""
    HYBRID = "hybrid"
    LEARNED = "learned"

    @property
    def label(self) -> str:
        labels = tr("Colour"), tr("Pattern"), tr("Colour and pattern"), tr("Learnt from your stock")
        return dict(zip(Family, labels, strict=True))[self]


class Description(NamedTuple):
    features: Vector
    training_features: Vector | None = None
    """What a learner needs of a picture that it is to learn from."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Descriptor:
    """A named, pure function from a picture to `length` numbers."""

    name: str
    """A variant's is its text form, such as `lbp/radius=2/per-channel`, which `registry.named` reads back."""
    label: str
    summary: str
    """What it sees and what it ignores, in the shop's words."""
    family: Family
    length: int
    """Of its stored features. A learner's search vectors may be shorter."""
    compute: Callable[..., NDArray[np.floating]] | Learner
    """A function of the working picture and `parameters`; or a learner, if it is fitted to the catalogue."""
    parameters: Mapping[str, Any] = field(default_factory=dict)
    settings: Mapping[str, Setting] = field(default_factory=dict)
    """The parameters that a user may set."""
    implied: tuple[str, ...] = ()
    """Parameters that are part of its identity only once varied. One can then be added and stored features kept."""
    length_for: Callable[[Mapping[str, Any]], int] | None = None
    """From the parameters, if the length depends on a setting. It may refuse a combination with a `ValueError`."""
    map: Callable[..., PixelMap] | None = None
    """Called as `compute` is, if it finds something at each pixel. It may leave out an even margin."""
    version: int = 1
    """Raised whenever `compute` gives other numbers, so that stored ones are computed again."""
    distances: tuple[Distance, ...] = FOR_NON_NEGATIVE
    """The ones that suit it, the default first."""
    training_length: int = 0
    """Of a learner's lessons, if they are all of one length. Only then do they travel in a backup file."""
    gives_verdict: bool = False
    core: "Descriptor | None" = field(default=None, repr=False)
    """A shorter descriptor whose numbers begin this one's. A catalogue that has only those is searched by it."""
    bands: int | None = None
    """How many bands it is run on, if it is a per-channel variant."""
    varied_from: "Descriptor | None" = field(default=None, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "parameters", MappingProxyType(dict(self.parameters)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Descriptor) and (self.identity, self.compute) == (other.identity, other.compute)

    def __hash__(self) -> int:
        return hash(self.identity)

    @cached_property
    def identity(self) -> str:
        """Equal for two descriptors only if they give the same numbers. Stored features are filed under it."""
        unvaried = {key for key in self.implied if self.parameters[key] == self.plain.parameters[key]}
        stated = sorted(item for item in self.parameters.items() if item[0] not in unvaried)
        parameters = sha256(repr(stated).encode()).hexdigest()[:8]
        bands = f"-{self.bands}-bands" if self.bands else ""
        return f"{self.plain.name}{bands}-v{self.version}-{parameters}"

    @property
    def plain(self) -> "Descriptor":
        """The one in the registry that this is, or is a variant of."""
        return self.varied_from or self

    @property
    def learner(self) -> Learner | None:
        return None if callable(self.compute) else self.compute

    @property
    def vocabulary(self) -> Vocabulary | None:
        return self.compute if isinstance(self.compute, Vocabulary) else None

    @property
    def is_grey(self) -> bool:
        """Whether it takes a picture of any number of bands, and can be run on each."""
        return self.family is Family.TEXTURE or self.vocabulary is not None

    @property
    def precision(self) -> str:
        """The type that its numbers are stored in. A learner's are long, and half precision or less serves them."""
        return self.vocabulary.precision if self.vocabulary else "<f2" if self.learner else "<f4"

    def varied(self, /, **values: object) -> "Descriptor":
        """With other values for its settings, given as they are or as `written`. A `ValueError` says what is wrong."""
        checked = {key: self._checked(key, value) for key, value in values.items()}
        return self.plain._variant({**self.parameters, **checked}, self.bands)

    def per_channel(self, bands: int = COLOUR_BANDS) -> "Descriptor":
        """Run on each band instead of on the grey, with the results joined."""
        if not self.is_grey:
            raise ValueError(tr("{} sees colour already, so it cannot be run per channel.").format(self.plain.name))
        if not 1 <= bands <= MOST_BANDS:
            raise ValueError(tr("A picture may have {} bands.").format(BANDS.allowed))
        return self.plain._variant(self.parameters, bands)

    def in_grey(self) -> "Descriptor":
        """The reverse of `per_channel`."""
        return self.plain._variant(self.parameters, None)

    def for_bands(self, bands: int) -> "Descriptor":
        """The form of it that describes pictures with so many bands. A `ValueError` if there is none."""
        if bands != COLOUR_BANDS and not self.is_grey:
            message = tr("{name} needs red, green and blue, not {bands} bands. Choose a grey or per-channel one.")
            raise ValueError(message.format(name=self.name, bands=bands))
        return self.per_channel(bands) if self.bands and self.bands != bands else self

    def suitable(self, distance: str | None) -> Distance:
        """That distance, or the default if none is given."""
        if distance and distance not in self.distances:
            message = tr("{name} takes {distances}")
            raise ValueError(message.format(name=self.name, distances=", ".join(self.distances)))
        return Distance(distance or self.distances[0])

    def is_prepared(self) -> bool:
        return self.learner is None or self.learner.is_prepared()

    def prepare(self) -> Task[None]:
        """Get what it needs to run, or raise `MissingModelError`."""
        if self.learner:
            yield from self.learner.prepare()

    def describe(self, picture: Picture) -> Vector:
        return self.examine(picture).features

    def examine(self, picture: Picture) -> Description:
        if self.for_bands(picture.bands) is not self:
            message = tr("{name} needs a picture with {wanted} bands, not {bands}.")
            raise ValueError(message.format(name=self.name, wanted=self.bands, bands=picture.bands))
        if callable(self.compute):
            return Description(self.compute(picture.working, **self.parameters).astype(np.float32))
        return self._as_stored(self.compute.examine(picture))

    def extend(self, picture: Picture, known: Description) -> Description:
        """As `examine`, but quicker, given what `core` made of the picture. It has a lesson if `known` has."""
        assert isinstance(self.compute, Extensible)
        features, training_features = self.compute.examine_beyond_core(picture)
        features[: len(known.features)] = known.features
        if known.training_features is None:
            return self._as_stored([features])
        training_features[: len(known.training_features)] = known.training_features
        return self._as_stored([features, training_features])

    def shorten(self, whole: Description) -> Description:
        """What it makes of a picture, given the description by a descriptor whose core it is."""
        features, training_features = whole
        return Description(
            features[: self.length], None if training_features is None else training_features[: self.training_length]
        )

    def mapped(self, picture: Picture) -> PixelMap:
        """What `map` finds at each pixel of `picture.working`. `maps.coloured` makes it fit to show."""
        if self.map is None:
            raise ValueError(tr("{} has no map.").format(self.name))
        return spread_to(self.map(picture.working, **self.parameters), picture.working.mask.shape)

    def _as_stored(self, parts: Iterable[Vector]) -> Description:
        """Rounded, so that fresh and stored numbers agree."""
        return Description(*(part.astype(self.precision).astype(np.float32) for part in parts))

    def _checked(self, key: str, value: object) -> Any:
        name = self.plain.name
        if (setting := self.settings.get(key)) is None:
            if not self.settings:
                raise ValueError(tr("{} has no settings.").format(name))
            message = tr("{name} has no setting “{key}”. It has {settings}.")
            raise ValueError(message.format(name=name, key=key, settings=", ".join(self.settings)))
        try:
            return setting.value_of(written(value))
        except ValueError:
            message = tr("In {name}, {key} takes {allowed}, not “{value}”.").format(
                name=name, key=key, allowed=setting.allowed, value=written(value)
            )
            raise ValueError(message) from None

    def _variant(self, parameters: Mapping[str, Any], bands: int | None) -> "Descriptor":
        changed = [key for key in self.settings if parameters[key] != self.parameters[key]]
        parts = [f"{key}={written(parameters[key])}" for key in changed]
        notes = list(parts)
        if bands:
            parts.append(PER_CHANNEL if bands == COLOUR_BANDS else f"{PER_CHANNEL}={bands}")
            notes.append(tr("each colour") if bands == COLOUR_BANDS else tr("each of {} bands").format(bands))
        if not parts:
            return self
        compute = self.compute
        if isinstance(compute, Vocabulary):
            compute = replace(compute, bands=bands, **parameters)
        elif bands and callable(compute):
            compute = OnEachBand(compute)
        return replace(
            self,
            name="/".join([self.name, *parts]),
            label=f"{self.label} ({', '.join(notes)})",
            length=(self.length_for(parameters) if self.length_for else self.length) * (bands or 1),
            compute=compute,
            parameters=parameters,
            map=None if bands else self.map,
            bands=bands,
            varied_from=self,
        )
