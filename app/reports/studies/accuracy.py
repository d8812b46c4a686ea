"""The accuracy study's table, after Table 3 of González et al."""

from gettext import gettext as tr

from app.reports.studies.sections import (
    Curve,
    Plot,
    ReportCell,
    ReportTable,
    Section,
    figure,
    names_of,
    naming_cells,
    naming_headings,
    time_cell,
)
from descriptors.analysis.classifiers import Classifier
from descriptors.analysis.reduction import Reduction
from descriptors.analysis.studies.findings import Accuracy, Score
from descriptors.distances import Distance


def accuracy_sections(found: Accuracy) -> list[Section]:
    explanation = tr(
        "Accuracy: how often a tested picture found its own kind first; ± is its standard deviation from split to "
        "split. In four: among the first four. Length: how many numbers describe a picture. Time: to compute them."
    )
    if _has_snapshots(found):
        by_phone = tr("By phone: asked with part of the face, turned, tilted and relit as a customer's photo is.")
        explanation = f"{explanation} {by_phone}"
    sections = [Section(tr("Accuracy"), explanation, _table(found))]
    if any(score["by_attributes"] for score in found["scores"]):
        explanation = tr(
            "Means over the first five splits. A reduction has one discriminant fewer than there are classes, and "
            "further attributes are principal components of the rest. The time is the classifier's, for one split."
        )
        sections.append(Section(tr("Attributes kept"), explanation, plots=_by_attributes(found)))
    return sections


def score_names(found: Accuracy) -> list[str]:
    return [
        ", ".join(filter(None, (name, score["reduction"], score["classifier"])))
        for name, score in zip(names_of(found["scores"]), found["scores"], strict=True)
    ]


def _table(found: Accuracy) -> ReportTable:
    scores, best = found["scores"], max(score["accuracy"] for score in found["scores"])
    is_trained = any(score["classifier"] for score in scores)
    headings = [
        *naming_headings(),
        *([tr("Reduction"), tr("Classifier")] if is_trained else [tr("Distance")]),
        tr("Length"),
        tr("Time, ms"),
        tr("Accuracy, %"),
        "±",
        *([] if is_trained else [tr("In four, %")]),
        *([tr("By phone, %"), tr("…in four, %")] if _has_snapshots(found) else []),
    ]
    rows = [
        [
            *naming_cells(name, score),
            *_how(score),
            figure(score["length"], 0),
            time_cell(score),
            figure(score["accuracy"], 2, is_marked=score["accuracy"] == best),
            figure(score["std"], 2),
            *([] if is_trained else [figure(score["among_four"], 2)]),
            *(_by_phone(score, scores) if _has_snapshots(found) else []),
        ]
        for name, score in zip(names_of(scores), scores, strict=True)
    ]
    return ReportTable(headings, rows)


def _has_snapshots(found: Accuracy) -> bool:
    return found["scores"][0]["by_phone"] is not None


def _by_phone(score: Score, scores: list[Score]) -> list[ReportCell]:
    is_best = score["by_phone"] == max(each["by_phone"] or 0 for each in scores)
    return [figure(score["by_phone"], 2, is_marked=is_best), figure(score["by_phone_among_four"], 2)]


def _how(score: Score) -> list[ReportCell]:
    if not score["classifier"]:
        return [ReportCell(Distance(score["distance"]).label)]
    reduction = Reduction(score["reduction"]).label if score["reduction"] else tr("None")
    return [ReportCell(reduction), ReportCell(Classifier(score["classifier"]).label)]


def _by_attributes(found: Accuracy) -> list[Plot]:
    accuracies, times = [], []
    for name, score in zip(score_names(found), found["scores"], strict=True):
        points = score["by_attributes"]
        counts = [point["attributes"] for point in points]
        accuracies.append(Curve(name, counts, [point["accuracy"] for point in points]))
        times.append(Curve(name, counts, [point["milliseconds"] for point in points]))
    return [
        Plot(tr("Accuracy"), tr("attributes kept"), tr("% right"), accuracies, is_percent=True, is_doubling=True),
        Plot(tr("Time"), tr("attributes kept"), tr("ms"), times, is_doubling=True),
    ]
