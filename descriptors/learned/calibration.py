"""How near is near enough? The catalogue answers, by being asked with views that it has not learnt from."""

from dataclasses import dataclass, replace

import numpy as np

from descriptors.distances import Vector, Vectors, unit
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

        poor_right = np.quantile(likeness[np.arange(len(own)), own], 0.1)
        usual_wrong = np.median(likeness.max(axis=1, where=is_wrong, initial=-1))
        # A handful of products have no look-alikes among them, though the world has.
        usual_wrong = max(usual_wrong, poor_right / 2)
        distances = np.linalg.norm(asked - products[own], axis=1)
        return cls(float(poor_right + usual_wrong) / 2, FOREIGN * float(np.median(distances)))

    def accepts(self, query: Vector, products: Vectors) -> bool:
        """Whether any of the products is likely to be the query's. Both are whitened."""
        alike = unit(products) @ unit(query) >= self.least_likeness
        return bool((alike & (np.linalg.norm(products - query, axis=1) <= self.most_distance)).any())
