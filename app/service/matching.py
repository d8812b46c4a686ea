"""Matching a customer's photos, comparing descriptors on them, and finding what looks like a product."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from app.service.photos import CustomerPhoto, Reading, read
from app.service.shop import Shop
from descriptors.matching import Query, UnavailableError, Verdict
from descriptors.methods import Method
from descriptors.registry import DEFAULT
from descriptors.surfaces.surface import Kind
from descriptors.tasks import Task
from index.model.answers import SHOWN, Answer, Finding
from index.model.errors import CatalogueError
from index.model.records import Product
from index.store.filters import EVERY_PRODUCT, Filter

LEAST_CLOSE = 0.5
"""A surface that takes less of its photo than this could be photographed from closer."""


class Advice(StrEnum):
    CLOSER = "closer"
    WHITE_PAPER = "white-paper"
    ANOTHER_SURFACE = "another-surface"


@dataclass(frozen=True)
class MatchRequest:
    photos: Sequence[CustomerPhoto]
    """One or more of one surface."""
    method: Method
    count: int = SHOWN
    among: Filter = EVERY_PRODUCT
    groups_sizes: bool = True
    """Whether the products that share a face, such as one design's sizes, make one match."""


@dataclass(frozen=True)
class MatchResult:
    readings: Sequence[Reading]
    answer: Answer

    @property
    def query(self) -> Query:
        return Query.together([reading.query for reading in self.readings])

    @property
    def advice(self) -> list[Advice]:
        """What would help, if the answer is unsure: the most useful first."""
        verdict = self.answer.verdict
        if verdict is None or verdict.is_sure or not (self.readings and self.answer.best):
            return []
        white_paper = [] if self.query.has_true_colour else [Advice.WHITE_PAPER]
        if self.answer.colourways:
            return white_paper
        used = [reading.surfaces[0] for reading in self.readings]
        was_guessed = any(reading.photo.mark.selection is None and reading.surfaces[1:] for reading in self.readings)
        is_close = any(surface.kind is Kind.PIECE and surface.share > LEAST_CLOSE for surface in used)
        return [
            *([Advice.ANOTHER_SURFACE] if was_guessed else []),
            *([] if is_close else [Advice.CLOSER]),
            *(white_paper if verdict is Verdict.POSSIBLE else []),
        ]


def match(shop: Shop, request: MatchRequest) -> Task[MatchResult]:
    """A first `Answer` may come as a progress's `so_far`. Raises `UnreadablePictureError` for a photo or its mark."""
    if request.method.descriptor == DEFAULT:
        yield from shop.search.get_ready(DEFAULT)  # It helps to find the material.
    readings = yield from _read_all(shop, request)
    return MatchResult(readings, (yield from _answer(shop, request, readings)))


def compare(
    shop: Shop, request: MatchRequest, methods: Sequence[Method], report: Callable[[Finding, Sequence[Reading]], object]
) -> Task[list[Finding]]:
    """The request under each method in place of its own, on one surface. A method that cannot run fails alone."""
    findings, unavailable = [], None
    if any(method.descriptor == DEFAULT for method in methods):
        try:
            yield from shop.search.get_ready(DEFAULT)
        except (CatalogueError, UnavailableError) as error:
            unavailable = error
    readings = yield from _read_all(shop, request)
    for method in methods:
        try:
            if unavailable and method.descriptor == DEFAULT:
                raise unavailable
            finding = Finding(method, (yield from _answer(shop, replace(request, method=method), readings)))
        except (CatalogueError, UnavailableError) as error:
            finding = Finding(method, None, str(error))
        report(finding, readings)
        findings.append(finding)
    return findings


def alike(shop: Shop, product: Product, method: Method, count: int, among: Filter) -> Task[MatchResult]:
    """Other designs that look like the product. For a discontinued one, only current products in stock."""
    if product.details.discontinued:
        among = replace(among, in_stock=True, discontinued=False)
    return MatchResult([], (yield from shop.search.like(product, *method, count, among)))


def _read_all(shop: Shop, request: MatchRequest) -> Task[list[Reading]]:
    readings = []
    for photo in request.photos:
        readings.append((yield from read(shop, photo)))
    return readings


def _answer(shop: Shop, request: MatchRequest, readings: Sequence[Reading]) -> Task[Answer]:
    query = Query.together([reading.query for reading in readings])
    return shop.search.ask(query, *request.method, request.count, request.among, by_design=request.groups_sizes)
