"""A command's use of the catalogue."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from datetime import datetime
from pathlib import Path

from app.cli.advice import explained
from app.cli.output import run, say
from app.service.shop import Shop


@contextmanager
def opened(folder: Path, *, create: bool = False) -> Iterator[Shop]:
    """The shop's jobs follow the command's own work, so that no answer waits for them."""
    with closing(Shop.open(folder, create=create)) as shop:
        try:
            yield shop
            run(shop.refit(only_after_imports=True))
        finally:
            if not isinstance(sys.exception(), KeyboardInterrupt):
                _back_up(shop)


def opened_if(is_needed: object, folder: Path, *, create: bool = False) -> AbstractContextManager[Shop | None]:
    return opened(folder, create=create) if is_needed else nullcontext()


def _back_up(shop: Shop) -> None:
    try:
        run(shop.back_up_if_due(datetime.now()))
    except Exception as error:
        say(f"Today's backup was not made. {explained(error)}")
