"""The robustness study's curves, its mosaics, and Table 2 of González et al. as measured."""

from gettext import gettext as tr
from statistics import fmean

from app.reports.studies.sections import (
    Captioned,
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
from descriptors.analysis.studies.distortions import Distortion
from descriptors.analysis.studies.findings import Endurance, Robustness

ROBUST_SHARE = 0.9


def robustness_sections(found: Robustness) -> list[Section]:
    named = list(zip(names_of(found["endurances"]), found["endurances"], strict=True))
    curves = tr(
        "The percentage of changed halves that found their own other half, at each strength. The flatter the line, the "
        "less the change matters. A stop doubles or halves the light."
    )
    sections = [
        _summary(found, named),
        Section(tr("Curves"), curves, plots=[_plot(found, Distortion(change), named) for change in found["strengths"]]),
        _mosaic(found, named),
        _statistics(named),
    ]
    if mapped := [(name, each["maps"]) for name, each in named if each["maps"]]:
        pictures = [
            [Captioned(tr("Picture"), picture), *(Captioned(name, maps[place]) for name, maps in mapped)]
            for place, picture in enumerate(found["mapped"])
        ]
        sections.append(Section(tr("Maps"), map_explanation(), pictures=pictures))
    return sections


def map_explanation() -> str:
    return tr("What a descriptor finds at each pixel: its pattern's number, or its strength, from dark blue to yellow.")


def is_robust(endurance: Endurance, change: str) -> bool:
    return fmean(endurance["curves"][change]) >= ROBUST_SHARE * endurance["unchanged"] > 0


def _summary(found: Robustness, named: list[tuple[str, Endurance]]) -> Section:
    explanation = tr(
        "Each picture is cut in two, and one half is changed: lighter or darker, given a colour cast, and so on. These "
        "are the percentages that still found their other half, as the mean over each change's strengths. A tick marks "
        "a descriptor that keeps nine tenths of what it scores unchanged."
    )
    changes = [Distortion(change) for change in found["strengths"]]
    headings = [*naming_headings(), tr("Unchanged"), *(change.label for change in changes), tr("Time, ms")]
    rows = [
        [*naming_cells(name, each), figure(each["unchanged"], 0), *(_mean(each, c) for c in changes), time_cell(each)]
        for name, each in named
    ]
    return Section(tr("Robustness"), explanation, ReportTable(headings, rows))


def _mean(endurance: Endurance, change: Distortion) -> ReportCell:
    cell = figure(fmean(endurance["curves"][change]), 0)
    return ReportCell(f"\N{CHECK MARK} {cell.text}", cell.value, True) if is_robust(endurance, change) else cell


def _plot(found: Robustness, change: Distortion, named: list[tuple[str, Endurance]]) -> Plot:
    curves, strengths = [], [change.neutral, *found["strengths"][change]]
    for name, each in named:
        points = sorted(zip(strengths, [each["unchanged"], *each["curves"][change]], strict=True))
        curves.append(Curve(name, *zip(*points, strict=True)))
    return Plot(change.label, change.unit, tr("% right"), curves, is_percent=True)


def _mosaic(found: Robustness, named: list[tuple[str, Endurance]]) -> Section:
    explanation = tr(
        "The first of three patchworks, and how each descriptor divided it into materials. The figures are means over "
        "all three: the pixels that were right, and the overlap of each material with its true place."
    )
    caption = tr("{name}\n{accuracy:.0f}% right, {overlap:.0f}% overlap")
    pictures = [
        Captioned(tr("Mosaic"), found["mosaic"]),
        Captioned(tr("True layout"), found["layout"]),
        *(Captioned(caption.format(name=name, **each["mosaic"]), each["mosaic"]["thumbnail"]) for name, each in named),
    ]
    return Section(tr("Mosaic"), explanation, pictures=[pictures])


def _statistics(named: list[tuple[str, Endurance]]) -> Section:
    explanation = tr(
        "Means over a descriptor's features. Entropy: how much a feature varies, of at most 4 bits. Mutual "
        "information: how much of that tells the material, whatever was changed. Correlation: Pearson's r between two "
        "features, where 1 means that they say the same. Mosaic: the pixels that were right."
    )
    headings = [tr("Entropy"), tr("Mutual information"), tr("Correlation"), tr("Length"), tr("Bytes"), tr("Mosaic, %")]
    rows = [
        [
            *naming_cells(name, each),
            figure(each["statistics"]["entropy"], 2),
            figure(each["statistics"]["mutual_information"], 2),
            figure(each["statistics"]["correlation"], 2),
            figure(each["length"], 0),
            figure(each["statistics"]["size"], 0),
            figure(each["mosaic"]["accuracy"]),
        ]
        for name, each in named
    ]
    return Section(tr("Statistics"), explanation, ReportTable([*naming_headings(), *headings], rows))
