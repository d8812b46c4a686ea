"""Which way of comparing a catalogue should use by default. It is for customers' photos, so snapshots decide."""

from collections.abc import Sequence
from gettext import gettext as tr

from descriptors.analysis.studies.accuracy import Trial
from descriptors.analysis.studies.findings import Recommendation
from descriptors.registry import DEFAULT

CHANCE = 0.05


def recommend(trials: Sequence[Trial]) -> Recommendation:
    """The method to use: the usual one, unless another beats it by more than luck in the choice of products would."""
    leader = max(trials, key=_merit)
    usual = max((trial for trial in trials if trial.score["descriptor"] == DEFAULT.name), key=_merit, default=None)
    lead, chosen = _merit(leader)[0] - _merit(usual or leader)[0], leader
    if usual is None:
        reason = tr("It led on simulated phone photos, but “{usual}” was not tried, and may well do better.")
    elif not lead:
        chosen, reason = usual, tr("Nothing that was tried did better on simulated phone photos.")
    elif _could_be_luck(leader, usual, rivals=len(trials) - 1):
        chosen = usual
        reason = tr("“{leader}” led it by {lead:.1f} points on simulated phone photos, which could be chance.")
    else:
        reason = tr("It led “{usual}” by {lead:.1f} points on simulated phone photos, which is more than chance.")
    sentences = [reason.format(usual=DEFAULT.label, leader=leader.score["label"], lead=lead)]
    score, on_stock = chosen.score, max((trial.score for trial in trials), key=lambda each: each["accuracy"])
    if on_stock["accuracy"] > score["accuracy"]:
        remark = tr("“{}” did best on the stock photos themselves, but those share one light and scale.")
        sentences.append(remark.format(on_stock["label"]))
    if chosen is not usual:
        sentences.append(tr("Real photos are harder: try some in Compare before you change."))
    return {
        "method": f"{score['descriptor']}:{score['distance']}",
        "label": score["label"],
        "reason": " ".join(sentences),
    }


def _merit(trial: Trial) -> tuple[float, float]:
    return trial.score["by_phone"] or 0, trial.score["accuracy"]


def _could_be_luck(leader: Trial, usual: Trial, rivals: int) -> bool:
    """A sign test over products. The leader is the luckiest of the rivals, so the bar rises with their number."""
    from scipy.stats import binomtest

    wins, losses = int((leader.by_class > usual.by_class).sum()), int((leader.by_class < usual.by_class).sum())
    return not wins or bool(binomtest(wins, wins + losses, alternative="greater").pvalue > CHANCE / rivals)
