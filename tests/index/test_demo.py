import pytest

from descriptors.tasks import finish
from index.demo import build_demo, refuse_real_stock, samples
from index.model.errors import CatalogueError
from tests.support.shop import DESIGNS, MEANS, add, stock_folder


def test_the_demo_is_labelled_synthetic_and_built_once(catalogue):
    catalogue.choose_import_descriptors([MEANS])
    finish(build_demo(catalogue, DESIGNS[:6], side=48))
    products = catalogue.products()
    assert {p.details.sku: len(p.photos) for p in products} == {d.sku: d.faces for d in DESIGNS[:6]}
    assert all("Synthetic" in product.details.supplier and product.batches for product in products)
    assert {path.stem.split()[-1] for path in samples(catalogue)} == {design.sku for design in DESIGNS[:5]}
    assert list(build_demo(catalogue, DESIGNS[:6], side=48)) == []


def test_the_demo_keeps_out_of_real_stock(catalogue, tmp_path):
    add(catalogue, stock_folder(tmp_path / "stock", 1))
    with pytest.raises(CatalogueError, match="real products"):
        refuse_real_stock(catalogue)
