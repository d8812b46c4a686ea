"""What a sheet's entry does to the catalogue. Our own sheet writes our figures, and a supplier's only their offer."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from decimal import Decimal
from functools import partial
from gettext import gettext as tr

from sqlite_utils import Database

from index.importing.linking import is_plainly_another, product_meant
from index.importing.offers import Fate, considered, offer_on, receive
from index.model.errors import SheetError
from index.model.movements import Ledger, in_present_unit
from index.model.notation import DateOrder, DecimalMark
from index.model.receipts import Parts, parts_of
from index.model.records import Batch, Details, Offer, Product, Provider, total_of
from index.model.text import fold
from index.model.units import LengthUnit
from index.sheets.effects.differences import Difference, of_details, of_offer, of_stock
from index.sheets.effects.merging import restated
from index.sheets.effects.stock import NewPlace, Terms, restocked
from index.sheets.rows.entries import SheetEntry
from index.store import offers, products
from index.store.batches import ledgers, set_batches
from index.store.history import Change


@dataclass(frozen=True, kw_only=True)
class SheetSettings:
    supplier: str | None = None
    """Whose list it is, if it is not our own."""
    decimal_mark: DecimalMark | None = None
    date_order: DateOrder | None = None
    size_unit: LengthUnit | None = None
    new_place: NewPlace | None = None
    """These four count only where the sheet leaves it open."""
    unit: str | None = None
    currency: str | None = None
    """These two count only where a product lacks them."""
    fetch_from: Collection[str] | None = ()
    """The hosts that photos may be fetched from. None stands for all that the plan lists."""
    withdraws_dropped: bool = False
    """The supplier's list is whole, so what it lacks is no longer on offer."""


@dataclass(slots=True)
class RowEffect:
    before: Product | None
    sku: str
    notes: list[str]
    changed: tuple[str, ...] = ()
    """Keys of a product's record, and `offer`."""
    write: Callable[[Change], object] | None = None
    """None if there is nothing to write."""
    lacking: set[str] = field(default_factory=set)
    """`unit` if a quantity would be left without one, and `currency` if a price would."""
    takes_photos: bool = True
    differences: tuple[Difference, ...] = ()


def effects_of(
    db: Database, entries: Sequence[SheetEntry], settings: SheetSettings, saved_at: datetime
) -> Iterator[RowEffect | SheetError]:
    """Each is worked out when it is asked for, so a caller may write one before it takes the next."""
    if settings.supplier is not None:
        provider = offers.provider_named(db, settings.supplier) or Provider(None, settings.supplier)
        work = [partial(_on_their_side, db, provider, entry, settings, saved_at) for entry in entries]
    else:
        ids = [(products.find(db, entry.sku) or (0,))[0] for entry in entries]
        found, moved = products.with_ids(db, ids), ledgers(db, ids)
        work = [
            partial(_on_our_side, found.get(at), moved[at], entry, settings, saved_at)
            for at, entry in zip(ids, entries, strict=True)
        ]
    for each in work:
        try:
            yield each()
        except SheetError as error:
            yield error


def _on_our_side(
    product: Product | None, ledger: Ledger, entry: SheetEntry, settings: SheetSettings, saved_at: datetime
) -> RowEffect:
    notes, namesake = list(entry.notes), None
    if (
        product
        and product.provider
        and not product.has_own_figures
        and is_plainly_another(product.details, _named(entry))
    ):
        message = tr("“{name}” from {provider} had this SKU. It is another product, and now has their name after it.")
        notes.append(message.format(name=product.details.name, provider=product.provider))
        product, namesake, ledger = None, product, []
    before, held = (product.details, product.batches) if product else (Details(sku=entry.sku, name=entry.sku), ())
    details, stored, counts = restated(before, held, entry, settings.unit, settings.currency, notes)
    if has_new_unit := before.unit and details.unit != before.unit:
        message = tr("Its unit changes from {old} to {new}, and its figures with it.")
        notes.append(message.format(old=before.unit, new=details.unit))
    if entry.has_bad_row and stored and counts:
        if has_new_unit:
            raise SheetError(tr("Its unit is not changed while another of its rows fails."))
        notes.append(tr("Its stock is left alone, since another of its rows failed."))
        counts = []
    terms = Terms(saved_at, settings.new_place)
    batches, movements = restocked(stored, in_present_unit(ledger, details), counts, terms, notes)
    takes_over_price = bool(product and product.is_price_followed and "price" in entry.details)

    def write(change: Change) -> None:
        if namesake:
            sku = products.free_sku(change.db, namesake.details.sku, namesake.provider or "")
            products.update(change, namesake.id, replace(namesake.details, sku=sku))
        if product and details != before:
            products.update(change, product.id, details)
        if product and takes_over_price:
            products.stop_following(change, product.id)
        set_batches(change, product.id if product else products.create(change, details), batches, movements)

    also = {"is_price_followed": takes_over_price, "batches": product and held != batches}
    differences = (*of_details(before, details), *of_stock(held, batches)) if product else ()
    changed = (*_changed_details(differences), *filter(also.get, also))
    lacking = _lacking(details, details.price, any(batch.quantity for batch in batches))
    is_news = changed or movements or not product
    return RowEffect(product, details.sku, notes, changed, write if is_news else None, lacking, differences=differences)


def _on_their_side(
    db: Database, provider: Provider, entry: SheetEntry, settings: SheetSettings, saved_at: datetime
) -> RowEffect:
    notes, offer = list(entry.notes), Offer(provider=provider, code=entry.sku)
    product = product_meant(db, offer, _named(entry))
    known = offer_on(product, offer)
    offer, description = _as_offer(known or offer, product, entry, settings, notes)
    last_list = known and known.as_of
    if product and last_list and saved_at < last_list:
        notes += [tr("A later list of theirs has been taken in, so this row is passed over.")] if offer != known else []
        return RowEffect(product, product.details.sku, notes, takes_photos=False)
    reception = considered(db, product, replace(offer, as_of=saved_at), description, ("detail:", "field:"))
    details = reception.details
    if reception.fate is Fate.LEFT_OUT:
        return RowEffect(product, details.sku, [tr("You have removed it, and it stays removed.")], takes_photos=False)
    if reception.fate is Fate.ADDED and details.sku != entry.sku:
        message = tr("Another product has the SKU {theirs}, so theirs is listed as {ours}.")
        notes.append(message.format(theirs=entry.sku, ours=details.sku))
    takes_photos = reception.receipt is not None or not (product and product.photos)
    if product and not takes_photos and _offers_other_photos(entry, product):
        notes.append(tr("Their photo is not taken, since the product is your own and has one."))

    def write(change: Change) -> None:
        named_offer = replace(reception.offer, provider=offers.registered(change.db, provider.name))
        receive(change, replace(reception, offer=named_offer))

    differences: tuple[Difference, ...] = ()
    if product:
        ours = of_details(product.details, replace(details, price=reception.price))
        differences = (*of_offer(known, reception.offer, details), *ours)
    changed = _changed_details(differences) + (["offer"] if reception.is_offer_new else [])
    is_news = changed or reception.is_offer_confirmed or reception.fate in (Fate.ADDED, Fate.UPDATED)
    return RowEffect(
        None if reception.fate is Fate.ADDED else product,
        details.sku,
        notes,
        tuple(changed),
        write if is_news else None,
        _lacking(offer, offer.price, bool(offer.quantity)),
        takes_photos=takes_photos,
        differences=differences,
    )


def _offers_other_photos(entry: SheetEntry, product: Product) -> bool:
    names = [*(mention.path[-1] for mention in entry.photos if mention.path), *(each.name for each in entry.pictures)]
    return not {fold(photo.file_name) for photo in product.photos}.issuperset(map(fold, names))


def _named(entry: SheetEntry) -> Details:
    return Details(sku=entry.sku, name=entry.details.get("name", entry.sku))


def _as_offer(
    known: Offer, product: Product | None, entry: SheetEntry, settings: SheetSettings, notes: list[str]
) -> tuple[Offer, Parts]:
    """Their offer once the row has had its say, and what the row says of the product itself."""
    terms = {name: getattr(known, name) for name in ("price", "currency", "unit", "m2_per_box")}
    sides = {name: getattr(product.details, name) for name in ("width_mm", "length_mm")} if product else {}
    before = Details(sku=known.code, name=known.code, discontinued=known.is_discontinued, **terms, **sides)
    theirs, [stored], counts = restated(
        before, [Batch(quantity=known.quantity)], entry, settings.unit, settings.currency, notes
    )
    total = total_of(count.batch for count in counts)
    is_total = total is not None and not (entry.has_bad_row and stored.quantity is not None)
    offer = replace(
        known,
        **{name: getattr(theirs, name) for name in terms},
        quantity=total if is_total else stored.quantity,
        lead_days=known.lead_days if entry.lead_days is None else entry.lead_days,
        is_discontinued=theirs.discontinued,
    )
    unsaid = {f"detail:{name}" for name in sides if name not in entry.details}
    return offer, {key: part for key, part in parts_of(theirs).items() if key not in unsaid}


def _changed_details(differences: Sequence[Difference]) -> list[str]:
    names = [each.name for each in differences if each.part == "details" and each.old != each.new]
    return [*names, "fields"] if any(each.part == "fields" for each in differences) else names


def _lacking(terms: Details | Offer, price: Decimal | None, has_stock: bool) -> set[str]:
    wants = {"unit": has_stock and not terms.unit, "currency": price is not None and not terms.currency}
    return {name for name, is_wanted in wants.items() if is_wanted}
