"""The random fields that every material is made from."""

import math

import cv2
import numpy as np

from resources.materials.canvas import Canvas, Field, ramp

FINEST_SPECKLE = 1 / 400


def lattice(random: np.random.Generator, rows: int, columns: int) -> Field:
    """Independent values with mean 0 and deviation 1."""
    return (random.random((rows, columns), np.float32) - 0.5) * math.sqrt(12)


def clouds(canvas: Canvas, size: float, octaves: int = 5, roughness: float = 0.6) -> Field:
    """Fractal noise with mean 0 and a deviation near 1, whose largest features are about `size` across.

    Each octave is half the size of the last and `roughness` times as strong.
    """
    cells = max(2, round(1 / size))
    field = _fractal(canvas, cells, round(cells * canvas.length), octaves, roughness, canvas.height / cells)
    return _resized(field, canvas.height, canvas.width)


def streaks(
    canvas: Canvas, size: float, stretch: float, angle: float, octaves: int = 5, roughness: float = 0.6
) -> Field:
    """Clouds drawn out `stretch` times in the direction `angle`, in degrees clockwise from the horizontal."""
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    rows = math.ceil((canvas.length * abs(sin) + abs(cos)) / size) + 1
    columns = math.ceil((canvas.length * abs(cos) + abs(sin)) / (size * stretch)) + 1
    field = _fractal(canvas, rows, columns, octaves, roughness, size * canvas.height)
    x, y = canvas.x - canvas.length / 2, canvas.y - 0.5
    along = field.shape[1] / (columns * size * stretch)
    across = field.shape[0] / (rows * size)
    return sample(
        field,
        x * (cos * along) + (y * (sin * along) + (field.shape[1] - 1) / 2),
        y * (cos * across) - (x * (sin * across) - (field.shape[0] - 1) / 2),
    )


def speckle(canvas: Canvas, size: float = FINEST_SPECKLE) -> Field:
    """Noise of a single, small size: sand, pores and the tooth of a surface."""
    return clouds(canvas, size, octaves=1)


def flecks(canvas: Canvas, size: float, rarity: float) -> Field:
    """Scattered spots, as opacity. `rarity` is how many deviations the noise must reach to make one."""
    rows, columns = round(1 / size), round(canvas.length / size)
    # Cut at the noise's own resolution: averaged into a small canvas first, it would never reach the threshold.
    noise = _resized(_fractal(canvas, rows, columns, 2, 0.8, math.inf), rows * 4, columns * 4)
    return _resized(ramp(noise, rarity, rarity + 0.45), canvas.height, canvas.width)


def sample(field: Field, columns: Field, rows: Field) -> Field:
    """Read `field`, mirrored without end, at fractional positions."""
    return np.asarray(cv2.remap(field, columns, rows, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT), np.float32)


def cells(canvas: Canvas, size: float, stretch: float = 1) -> Field:
    """A mosaic of Voronoi cells about `size` high and `stretch` times as wide, each with a value from 0 to 1."""
    random = canvas.random()
    count = round(canvas.length / (size * size * stretch))
    rows, columns, values = random.random((3, count), np.float32)
    # Cells are grown on a narrower sheet and then pulled to the full width.
    sheet = np.zeros((canvas.height, max(1, round(canvas.width / stretch))), np.float32)
    sheet[(rows * sheet.shape[0]).astype(int), (columns * sheet.shape[1]).astype(int)] = np.maximum(values, 1e-6)
    empty = sheet == 0
    _, nearest = cv2.distanceTransformWithLabels(empty.view(np.uint8), cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL)
    mosaic = sheet[~empty].take(nearest - 1)
    return np.asarray(cv2.resize(mosaic, (canvas.width, canvas.height), interpolation=cv2.INTER_NEAREST), np.float32)


def _fractal(canvas: Canvas, rows: int, columns: int, octaves: int, roughness: float, cell_pixels: float) -> Field:
    """Sum the octaves as a pyramid, leaving out those too fine for the canvas to show."""
    random = canvas.random()
    if cell_pixels < 0.5:
        return np.zeros((rows, columns), np.float32)
    field = lattice(random, rows, columns)
    for octave in range(1, octaves):
        if cell_pixels < 2**octave:
            break
        field = _resized(field, rows << octave, columns << octave)
        field += lattice(random, *field.shape) * roughness**octave
    return field * (1.15 / math.hypot(*(roughness**octave for octave in range(octaves))))


def _resized(field: Field, height: int, width: int) -> Field:
    interpolation = cv2.INTER_CUBIC if height >= field.shape[0] else cv2.INTER_AREA
    return np.asarray(cv2.resize(field, (width, height), interpolation=interpolation), np.float32)
