import numpy as np

from descriptors.hybrid.gcm import GCM, palette_colours
from descriptors.pictures.picture import Picture
from tests.descriptors.texture.literal import neighbour_counts
from tests.descriptors.texture.surfaces import chipped, noise


def literal_colour(red, green, blue):
    yellowness = (red + green) / 2 - blue
    strengths = {0: 8, 3: yellowness, 4: -yellowness, 1: red - green, 2: green - red}
    return 12 * max(strengths, key=strengths.get) + int((red + green + blue) / 3 / 256 * 12)


def test_it_agrees_with_the_definition():
    picture = chipped(noise(24, 30))
    colours = np.array([[literal_colour(*pixel) for pixel in row] for row in picture.pixels.tolist()])
    counts = neighbour_counts(colours, colours, picture.mask)
    expected = [counts[i, j] + counts[j, i] * (i != j) for i in range(60) for j in range(i, 60)] / counts.sum()
    np.testing.assert_allclose(GCM.describe(picture), expected, rtol=1e-6)


def test_the_palette_on_paper():
    colours = [[0, 0, 0], [255, 255, 255], [136, 128, 128], [137, 128, 128], [0, 255, 0], [255, 255, 0], [0, 0, 255]]
    assert palette_colours(Picture.whole(np.uint8([colours])), 12).tolist() == [[0, 11, 6, 18, 27, 43, 51]]


def test_it_tells_the_same_colours_in_another_order():
    blocks, mixed = (Picture.whole(np.uint8([[[level] * 3 for level in row]])) for row in ([0, 0, 255], [0, 255, 0]))
    assert GCM.describe(blocks)[[0, 11]].tolist() == [0.5, 0.5]
    assert GCM.describe(mixed)[[0, 11]].tolist() == [0, 1]


def test_a_quarter_turn_changes_nothing():
    picture = chipped(noise(24, 30))
    turned = Picture(np.rot90(picture.pixels), np.rot90(picture.mask))
    np.testing.assert_array_equal(GCM.describe(turned), GCM.describe(picture))
