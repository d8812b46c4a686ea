"""Short ways to put products in a catalogue."""

from descriptors.tasks import finish
from index.editing import details
from index.model.changes import Action
from index.model.records import Details, Original
from index.store import products


def make(catalogue, sku, *batches, photos="", **values):
    """Each letter of `photos` stands for a file, which does not exist."""
    with catalogue.changing(Action.ADD) as change:
        product_id = products.create(change, Details(**{"sku": sku, "name": sku} | values), batches)
        for letter in photos:
            products.add_photo(change, product_id, Original(letter, ".png"), f"{letter}.png")
    return product_id


def edit(catalogue, *ids, **edits):
    return finish(details.apply(catalogue, ids, details.Edit(**edits)))


def product(catalogue, product_id):
    return catalogue.products_with([product_id])[product_id]
