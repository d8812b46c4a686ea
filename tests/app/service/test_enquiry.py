import numpy as np
import pytest

from app.service.enquiry import MOST_PHOTOS, Enquiry, open_photos, read_marked
from app.service.marks import Mark
from descriptors.pictures.selection import Selection
from descriptors.tasks import finish
from tests.support.shop import face, save

LEFT_HALF = Selection.box((0, 0), (0.5, 1))


def read_all(shop, enquiry):
    troubles = []
    while each := enquiry.next_to_read():
        enquiry.take(each, marked := finish(read_marked(shop, each.photo, each.as_taken)))
        troubles.append(marked.trouble)
    return "".join(troubles)


@pytest.fixture
def enquiry(empty_shop, tmp_path):
    """A face beside something black."""
    (enquiry := Enquiry()).add(open_photos([save(np.hstack([face(0), face(0) * 0]), tmp_path / "a.png")]).photos)
    enquiry.mark(enquiry.photos[0], Mark(LEFT_HALF))
    return enquiry


def test_a_file_that_is_no_photo_and_one_too_many_are_left_out(tmp_path):
    photo = save(face(0), tmp_path / "a.png")
    (text := tmp_path / "notes.jpg").write_text("no picture")
    opened = open_photos([text, photo.read_bytes(), *[photo] * MOST_PHOTOS])
    assert [each.photo.name for each in opened.photos] == ["Pasted picture", *["a.png"] * (MOST_PHOTOS - 2)]
    assert opened.trouble.startswith("notes.jpg: ")
    assert f"At most {MOST_PHOTOS}" in opened.trouble


def test_a_photo_is_searched_by_once_its_mark_has_been_read(empty_shop, enquiry):
    assert (enquiry.is_finding_material, enquiry.usable, enquiry.query) == (True, [], None)
    assert read_all(empty_shop, enquiry) == ""
    assert not enquiry.is_finding_material
    assert (enquiry.query.pictures[0].pixels == face(0)).all()


def test_a_white_point_that_is_refused_goes_and_the_shape_stays(empty_shop, enquiry):
    enquiry.mark(enquiry.photos[0], Mark(LEFT_HALF, white=(0.9, 0.5)))
    assert "too dark" in read_all(empty_shop, enquiry)
    assert [each.mark for each in (*enquiry.usable, enquiry.photos[0].photo)] == [Mark(LEFT_HALF)] * 2


def test_a_slow_reading_does_not_undo_a_later_mark(empty_shop, enquiry):
    photo = enquiry.next_to_read()
    slow = finish(read_marked(empty_shop, photo.photo, photo.as_taken))
    enquiry.mark(photo, later := Mark(Selection.box((0, 0), (0.01, 0.01))))
    enquiry.take(photo, slow)
    assert photo.photo.mark == later
    assert "region" in read_all(empty_shop, enquiry)
    assert enquiry.usable == []
