"""A finished study, and keeping it in the catalogue under a name."""

import gzip
import json
import zlib
from collections.abc import Sequence
from gettext import gettext as tr
from typing import TypedDict

from descriptors.analysis.studies.findings import Findings, StudyError
from index.store.catalogue import Catalogue
from index.store.saved_items import Kind, Works

FORMAT = 1


class Settings(TypedDict):
    """The plan as it was carried out. It names folders and files, but not where they are."""

    folder: str | None
    methods: list[str]
    seed: int
    quarters: bool
    train: int | None
    repeats: int
    holds_out_faces: bool
    reductions: list[str]
    classifiers: list[str]
    keep: int | None
    pictures: int
    each_picture: bool


class Study(TypedDict):
    format: int
    name: str
    tags: list[str]
    made_on: str
    settings: Settings
    picture_count: int
    class_count: int
    notes: list[str]
    unreadable: list[tuple[str, str]]
    """Files that were left out, each with the cause."""
    findings: Findings


def unreadable_note(name: str, cause: str) -> str:
    return tr("{name} cannot be read, and was left out: {cause}.").format(name=name, cause=cause)


def saved_studies(catalogue: Catalogue) -> Works:
    return Works(catalogue, Kind.STUDY)


def named(study: Study, name: str, tags: Sequence[str]) -> Study:
    """A tag may be several, between commas."""
    single = (part.strip() for tag in tags for part in tag.split(","))
    return {**study, "name": name.strip(), "tags": list(dict.fromkeys(filter(None, single)))}


def save(catalogue: Catalogue, study: Study, *, replace: bool = False) -> None:
    content = gzip.compress(json.dumps(study, allow_nan=False).encode(), compresslevel=3)
    saved_studies(catalogue).save(study["name"], content, study["tags"], replace=replace)


def reopen(catalogue: Catalogue, name: str) -> Study:
    try:
        study: Study = json.loads(gzip.decompress(saved_studies(catalogue).load(name)))
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError) as error:
        raise StudyError(tr("The study “{}” is damaged. Put back a copy from a backup.").format(name)) from error
    if study["format"] > FORMAT:
        raise StudyError(tr("The study “{}” was saved by a newer Swatchmatch. Update to open it.").format(name))
    return study
