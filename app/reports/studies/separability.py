"""The separability study's F coefficients, over all pairs of classes and for one."""

from collections.abc import Sequence
from gettext import gettext as tr

from app.reports.studies.sections import Curve, Plot, ReportCell, ReportTable, Section, figure
from descriptors.analysis.studies.findings import Separability
from descriptors.analysis.studies.separability import coefficients, pairs_of, trends

PAIRS_LISTED = 15


def separability_sections(found: Separability) -> list[Section]:
    explanation = tr(
        "F says how well one measure of texture tells two classes apart: above 1, it does. It is the gap between their "
        "means over the sum of their deviations, here the median over all pairs. 4 bits are 16 shades of grey, and 8 "
        "are 256. A feature keeps its F while the median pair's is within 10% of that at 8 bits."
    )
    every = trends(found)
    headings = [tr("Feature"), *_bit_headings(found), tr("Change at 4, %"), tr("Kept down to"), tr("Pairs apart, %")]
    rows = [
        [
            ReportCell(_spelt(feature)),
            *(figure(median, 2) for median in trend.medians),
            figure(100 * trend.changes[0], 0),
            ReportCell(
                tr("{} bits").format(trend.fewest_bits), trend.fewest_bits, trend.fewest_bits == found["bits"][0]
            ),
            figure(100 * trend.separated, 0),
        ]
        for feature, trend in zip(found["features"], every, strict=True)
    ]
    plots = [
        _plot(found, tr("Median F"), "F", [trend.medians for trend in every]),
        _plot(found, tr("Median change from 8 bits"), "%", [[100 * c for c in trend.changes] for trend in every]),
    ]
    return [
        Section(tr("Separability"), explanation, ReportTable(headings, rows)),
        Section(tr("F against bits"), tr("Over all pairs of classes."), plots=plots),
        _hardest(found),
    ]


def pair_section(found: Separability, pair: tuple[int, int]) -> Section:
    by_feature = coefficients(found, [pair])[0].T.tolist()
    rows = [
        [ReportCell(_spelt(feature)), *(figure(each, 2, is_marked=each > 1) for each in values)]
        for feature, values in zip(found["features"], by_feature, strict=True)
    ]
    title = tr("{first} and {second}").format(first=found["classes"][pair[0]], second=found["classes"][pair[1]])
    table = ReportTable([tr("Feature"), *_bit_headings(found)], rows)
    return Section(title, tr("Above 1, the two are apart."), table, [_plot(found, "", "F", by_feature)])


def _hardest(found: Separability) -> Section:
    pairs = pairs_of(found)
    at_most_bits = coefficients(found, pairs)[:, -1]
    rows = [
        [
            *(ReportCell(found["classes"][each]) for each in pairs[place]),
            ReportCell(_spelt(found["features"][at_most_bits[place].argmax()])),
            figure(at_most_bits[place].max(), 2),
        ]
        for place in at_most_bits.max(axis=1).argsort(kind="stable")[:PAIRS_LISTED]
    ]
    table = ReportTable([tr("Class"), tr("Other class"), tr("Best feature"), tr("Its F")], rows)
    return Section(tr("Hardest pairs"), tr("The pairs that even their best feature parts least, at 8 bits."), table)


def _plot(found: Separability, title: str, y_label: str, by_feature: Sequence[Sequence[float]]) -> Plot:
    curves = [Curve(_spelt(name), found["bits"], ys) for name, ys in zip(found["features"], by_feature, strict=True)]
    return Plot(title, tr("bits"), y_label, curves)


def _bit_headings(found: Separability) -> list[str]:
    return [tr("{} bits").format(bits) for bits in found["bits"]]


def _spelt(feature: str) -> str:
    return feature.replace("-", " ").capitalize()
