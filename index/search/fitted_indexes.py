"""One descriptor's fit and the indexes that go with it, kept open between queries."""

from collections.abc import Sequence

from sqlite_utils import Database

from descriptors.descriptor import Descriptor
from descriptors.distances import Distance
from descriptors.matching import Candidate, Fit, Probe, Question
from descriptors.tasks import Task, Turns
from descriptors.unfitted import Unfitted
from index.model.filters import EVERY_PRODUCT, Filter
from index.model.records import Product
from index.search.allowed_photos import AllowedPhotos
from index.search.indexes import Indexes
from index.search.learning import DUE_AT, UNFIT_AT, Learning, live_hashes
from index.search.shortlist import Shortlist
from index.store import products
from index.store.catalogue import Catalogue


class FittedIndexes:
    """Safe from any thread: callers take turns, and each reads the catalogue only once its turn has come."""

    def __init__(self, catalogue: Catalogue, descriptor: Descriptor) -> None:
        self._catalogue, self._descriptor = catalogue, descriptor
        self._allowed = AllowedPhotos()
        self._indexes = Indexes(catalogue, descriptor, self._allowed)
        self._learning = Learning(catalogue, descriptor, descriptor.learner) if descriptor.learner else None
        self._searching, self._refitting = Turns(), Turns()

    def fit(self) -> Task[Fit | None]:
        """None if there is nothing to learn from."""
        return self._searching.take(self._fit())

    def load(self, fit: Fit) -> Task[None]:
        return self._searching.take(self._complete(self._indexes, fit))

    def shortlist(
        self, question: Question, distance: Distance, count: int, product_filter: Filter, *, by_design: bool
    ) -> Task[Shortlist]:
        return self._searching.take(self._shortlist(question, distance, count, product_filter, by_design))

    def nearest(self, probes: Sequence[Probe]) -> Task[list[Product]]:
        """The nearest product to each probe, if there is any product."""

        def search() -> Task[list[Product]]:
            with self._catalogue.reading() as db:
                found = yield from self._nearest(db, probes, self._descriptor.distances[0], 1, EVERY_PRODUCT, False)
                ids = [candidate.product_id for candidates in found for candidate in candidates]
                known = products.with_ids(db, ids)
            return [known[each] for each in ids]

        return self._searching.take(search())

    def keep_learning(self) -> Task[None]:
        """Renew the fit if that is due, apart from the searches. They take it up together with its indexes."""
        catalogue, descriptor = self._catalogue, self._descriptor
        if descriptor.learner:
            learning = Learning(catalogue, descriptor, descriptor.learner)
            with catalogue.reading() as db:
                origin = learning.recorded(db)
                if (origin and learning.serves(db, origin, DUE_AT)) or not learning.sample(db):
                    return
                if catalogue.features.missing(descriptor, live_hashes(db)):
                    return
            yield from descriptor.prepare()
            yield from self._refitting.take(
                self._refit(learning, Indexes(catalogue, descriptor, AllowedPhotos()), DUE_AT)
            )

    def _fit(self) -> Task[Fit | None]:
        if self._learning is None:
            return Unfitted(self._descriptor)
        if fit := (yield from self._serving_fit(self._learning, UNFIT_AT)):
            return fit
        return (yield from self._refitting.take(self._refit(self._learning, self._indexes, UNFIT_AT)))

    def _serving_fit(self, learning: Learning, allowance: float) -> Task[Fit | None]:
        with self._catalogue.reading() as db:
            origin = learning.recorded(db)
            if (
                origin
                and learning.serves(db, origin, allowance)
                and (learnt := (yield from learning.recall(db, origin)))
            ):
                return learnt.fit
        return None

    def _refit(self, learning: Learning, indexes: Indexes, allowance: float) -> Task[Fit | None]:
        # Another thread may have done the work while this one waited.
        if fit := (yield from self._serving_fit(learning, allowance)):
            return fit
        with self._catalogue.reading() as db:
            if not learning.sample(db):
                return None
            learnt = yield from learning.learn_afresh(db)
        yield from self._complete(indexes, learnt.fit)
        learning.publish(learnt)
        return learnt.fit

    def _complete(self, indexes: Indexes, fit: Fit) -> Task[None]:
        with self._catalogue.reading() as db:
            for space in fit.spaces:
                yield from indexes.complete(db, space, self._descriptor.distances[0])

    def _shortlist(
        self, question: Question, distance: Distance, count: int, product_filter: Filter, by_design: bool
    ) -> Task[Shortlist]:
        # A design in four sizes must not share its chance among them.
        by_design = by_design or bool(question.shortlist_length)
        with self._catalogue.reading() as db:
            leading: list[list[Candidate]] = []
            further: list[list[Candidate]] = []
            if question.shortlist_length:
                usual = self._descriptor.distances[0]
                leading = yield from self._nearest(
                    db, question.probes, usual, question.shortlist_length, EVERY_PRODUCT, True
                )
            if product_filter != EVERY_PRODUCT or count > question.shortlist_length:
                further = yield from self._nearest(db, question.probes, distance, count, product_filter, by_design)
            designs: dict[int, list[int]] = {}
            leaders, others = (_new_designs(db, lists, designs, by_design) for lists in (leading, further))
            live, passing = (self._allowed.under(db, each).products for each in (EVERY_PRODUCT, product_filter))
            found = products.with_ids(db, {each for sizes in designs.values() for each in sizes if live[each]})
        sizes = {key: [found[each] for each in ids if each in found] for key, ids in designs.items()}
        return Shortlist(leaders, others, sizes, {each for each in found if passing[each]})

    def _nearest(
        self,
        db: Database,
        probes: Sequence[Probe],
        distance: Distance,
        count: int,
        product_filter: Filter,
        by_design: bool,
    ) -> Task[list[list[Candidate]]]:
        found = []
        for space, vector in probes:
            found.append(
                (yield from self._indexes.nearest(db, space, vector, distance, count, product_filter, by_design))
            )
        return found


def _new_designs(
    db: Database, lists: Sequence[Sequence[Candidate]], designs: dict[int, list[int]], by_design: bool
) -> list[Candidate]:
    """The candidates that `designs` does not speak for yet. Each is entered there, with its twins if `by_design`."""
    spoken_for, new = {each for sizes in designs.values() for each in sizes}, []
    for candidate in (candidate for candidates in lists for candidate in candidates):
        if (key := candidate.product_id) not in spoken_for:
            designs[key] = [key, *(products.twins(db, key) if by_design else ())]
            spoken_for.update(designs[key])
            new.append(candidate)
    return new
