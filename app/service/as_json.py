"""Results as plain values, under the keys that docs/commands.md gives."""

from app.service.matching import MatchResult
from app.service.photos import Reading
from app.service.shop import Shop
from descriptors.surfaces.surface import Surface
from index.model.answers import Match
from index.model.records import Product

Record = dict[str, object]


def match_result(shop: Shop, result: MatchResult) -> Record:
    answer, names = result.answer, [reading.photo.name for reading in result.readings]
    surfaces = [[_surface(reading, each) for each in reading.surfaces] for reading in result.readings]
    return {
        "photo": names[0],
        "photos": names,
        "descriptor": answer.descriptor.name,
        "distance": answer.distance,
        "surfaces": surfaces[0],
        "surfaces_by_photo": surfaces,
        "verdict": answer.verdict,
        "colourways": [product.details.sku for product in answer.colourways],
        "advice": result.advice,
        "hidden": answer.hidden and _match(shop, answer.hidden),
        "matches": [{"rank": rank, **_match(shop, match)} for rank, match in enumerate(answer.matches, start=1)],
    }


def _surface(reading: Reading, surface: Surface) -> Record:
    width, height = reading.photo.size
    return {
        "kind": surface.kind,
        "point": list(reading.pixel_at(surface.point)),
        "region": list(surface.extent.region(reading.photo.size)),
        "outline": [[round(x * width), round(y * height)] for x, y in surface.extent.points],
    }


def _match(shop: Shop, match: Match) -> Record:
    return {
        **_product(match.product),
        "chance": None if match.chance is None else round(match.chance, 3),
        "distance": match.distance,
        "photo": str(shop.catalogue.originals.path(match.photo.original)),
        "file_name": match.photo.file_name,
        "outline": match.outline and [[round(x, 4), round(y, 4)] for x, y in match.outline],
        "other_sizes": [_product(twin) for twin in match.twins],
    }


def _product(product: Product) -> Record:
    details = product.details
    return {
        "sku": details.sku,
        "name": details.name,
        "provider": product.provider,
        "width_mm": details.width_mm,
        "length_mm": details.length_mm,
    }
