"""Variants of a descriptor: with other values for its settings, or run on each band of a picture."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from gettext import gettext as tr
from typing import Any

import numpy as np
from numpy.typing import NDArray

from descriptors.descriptor import Descriptor
from descriptors.learner import Learner
from descriptors.pictures.channels import MOST_BANDS, grey_pictures
from descriptors.pictures.picture import COLOUR_BANDS, Picture
from descriptors.settings import WholeSetting, written

PER_CHANNEL = "per-channel"
BANDS = WholeSetting(tr("Bands"), 1, MOST_BANDS)


@dataclass(frozen=True, kw_only=True, eq=False)
class Variant(Descriptor):
    """A descriptor whose name says how it differs, such as `lbp/radius=2/per-channel`. `registry.named` reads that."""

    plain: Descriptor = field(repr=False)
    bands: int | None
    """How many bands it is run on, or None if it is not run per channel."""

    @cached_property
    def identity(self) -> str:
        unvaried = [key for key in self.settings.added_later if self.parameters[key] == self.plain.parameters[key]]
        return self._identity(self.plain.name + (f"-{self.bands}-bands" if self.bands else ""), leaving_out=unvaried)

    def check_bands(self, bands: int) -> None:
        super().check_bands(bands)
        if self.bands and self.bands != bands:
            message = tr("{name} needs a picture with {wanted} bands, not {bands}.")
            raise ValueError(message.format(name=self.name, wanted=self.bands, bands=bands))


def plain_of(descriptor: Descriptor) -> Descriptor:
    """The descriptor that this is a variant of, or else itself."""
    return descriptor.plain if isinstance(descriptor, Variant) else descriptor


def bands_of(descriptor: Descriptor) -> int | None:
    """How many bands the descriptor is run on, or None if it is not run per channel."""
    return descriptor.bands if isinstance(descriptor, Variant) else None


def varied(descriptor: Descriptor, /, **values: object) -> Descriptor:
    """The descriptor with other values for its settings, as they are or as `written`. Raises `ValueError`."""
    plain = plain_of(descriptor)
    checked = {key: _checked(plain, key, value) for key, value in values.items()}
    return _variant(plain, {**descriptor.parameters, **checked}, bands_of(descriptor))


def per_channel(descriptor: Descriptor, bands: int = COLOUR_BANDS) -> Descriptor:
    """The descriptor run on each band instead of on the grey, with the results joined. Raises `ValueError`."""
    plain = plain_of(descriptor)
    if not descriptor.is_grey:
        raise ValueError(tr("{} sees colour already, so it cannot be run per channel.").format(plain.name))
    if not 1 <= bands <= MOST_BANDS:
        raise ValueError(tr("A picture may have {} bands.").format(BANDS.allowed))
    return _variant(plain, descriptor.parameters, bands)


def on_grey(descriptor: Descriptor) -> Descriptor:
    """The reverse of `per_channel`."""
    return _variant(plain_of(descriptor), descriptor.parameters, None)


def for_bands(descriptor: Descriptor, bands: int) -> Descriptor:
    """The form of the descriptor that takes pictures with so many bands. A `ValueError` if there is none."""
    if bands_of(descriptor) not in (None, bands):
        return per_channel(descriptor, bands)
    descriptor.check_bands(bands)
    return descriptor


@dataclass(frozen=True)
class _OnEachBand:
    compute: Callable[..., NDArray[np.floating]]

    def __call__(self, picture: Picture, **parameters: Any) -> NDArray[np.floating]:
        return np.concatenate([self.compute(band, **parameters) for band in grey_pictures(picture)])


def _checked(plain: Descriptor, key: str, value: object) -> Any:
    if (setting := plain.settings.get(key)) is None:
        if not plain.settings:
            raise ValueError(tr("{} has no settings.").format(plain.name))
        message = tr("{name} has no setting “{key}”. It has {settings}.")
        raise ValueError(message.format(name=plain.name, key=key, settings=", ".join(plain.settings)))
    try:
        return setting.value_of(written(value))
    except ValueError:
        message = tr("In {name}, {key} takes {allowed}, not “{value}”.").format(
            name=plain.name, key=key, allowed=setting.allowed, value=written(value)
        )
        raise ValueError(message) from None


def _variant(plain: Descriptor, parameters: Mapping[str, Any], bands: int | None) -> Descriptor:
    changed = [key for key in plain.settings if parameters[key] != plain.parameters[key]]
    parts = [f"{key}={written(parameters[key])}" for key in changed]
    notes = list(parts)
    if bands:
        parts.append(PER_CHANNEL if bands == COLOUR_BANDS else f"{PER_CHANNEL}={bands}")
        notes.append(tr("each colour") if bands == COLOUR_BANDS else tr("each of {} bands").format(bands))
    if not parts:
        return plain
    compute, length_for = plain.compute, plain.settings.length_for
    if isinstance(compute, Learner):
        compute = compute.varied(parameters, bands)
    elif bands:
        compute = _OnEachBand(compute)
    own = {each.name: getattr(plain, each.name) for each in fields(Descriptor)}
    own.update(
        name="/".join([plain.name, *parts]),
        label=f"{plain.label} ({', '.join(notes)})",
        length=(length_for(parameters) if length_for else plain.length) * (bands or 1),
        compute=compute,
        parameters=parameters,
        map=None if bands else plain.map,
    )
    return Variant(**own, plain=plain, bands=bands)
