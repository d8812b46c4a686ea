"""How near is near enough? The catalogue answers, by being asked with views that it has not learnt from."""

from dataclasses import dataclass, replace

import numpy as np

from descriptors.distances import Vector, unit
from descriptors.learned.whitening import Sample, Whitening

HELD_OUT = 2
# A real photo is further from stock than a simulated view is. One that is this many times as far is something else.
FOREIGN = 2.0


@dataclass(frozen=True)
class Calibration:
    least_likeness: float
    """A cosine in the whitened space."""
    most_distance: float
    """A length in it."""

    @classmethod
    def learn(cls, sample: Sample) -> "Calibration":
        rest = replace(sample, views=sample.views[:, HELD_OUT:])
        whiten = Whitening.learn(rest)
        products, asked = whiten(rest.product_means()), whiten(np.concatenate(sample.views[:, :HELD_OUT]))
        own = np.arange(len(products)).repeat(HELD_OUT)
        likeness = unit(asked) @ unit(products).T
        is_wrong = sample.product_ids[own, None] != sample.product_ids

        poor_right = np.quantile(likeness[np.arange(len(own)), own], 0.05)
        good_wrong = np.quantile(likeness.max(axis=1, where=is_wrong, initial=-1), 0.75)
        # A handful of products have no look-alikes among them, though the world has.
        good_wrong = max(good_wrong, poor_right / 2)
        distances = np.linalg.norm(asked - products[own], axis=1)
        return cls(float(poor_right + good_wrong) / 2, FOREIGN * float(np.median(distances)))

    def accepts(self, query: Vector, product: Vector) -> bool:
        """Whether the product is likely to be the query's. Both are whitened."""
        is_alike = unit(product) @ unit(query) >= self.least_likeness
        return bool(is_alike and np.linalg.norm(product - query) <= self.most_distance)
