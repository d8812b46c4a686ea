"""Running the Lab's studies, and keeping them."""

from app.service.shop import Shop
from descriptors.tasks import Task
from index.studies import saving
from index.studies.plan import StudyPlan
from index.studies.study import Study


def run_study(shop: Shop | None, plan: StudyPlan) -> Task[Study]:
    """A shop is needed only if the plan has no folder."""
    from index.studies import running

    return running.run_study(plan, shop.catalogue if shop else None)


def save_study(shop: Shop, study: Study, *, replace: bool) -> None:
    saving.save(shop.catalogue, study, replace=replace)


def reopen_study(shop: Shop, name: str) -> Study:
    return saving.reopen(shop.catalogue, name)
