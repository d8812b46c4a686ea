"""From groups of patches to solid regions, such as floors, walls and worktops, and their outlines."""

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from descriptors.learned.model import PATCH
from descriptors.pictures.picture import Mask
from descriptors.pictures.reading.margins import bounds
from descriptors.pictures.selection import Point
from descriptors.surfaces.patches import Labels, Patches

LARGEST_FLECK, LARGEST_GLINT = 0.012, 0.1
"""Shares of the photo. A gap of the first size is always closed, and one of the second if it looks like its region."""
GLINT_UNLIKENESS = 0.45
FEWEST_PATCHES = 9


def regions_of(patches: Patches, labels: Labels) -> list[Mask]:
    """The solid regions, largest first. One that lies mostly on a larger, as joints do on a floor, is left out."""
    parts = [part for label in np.unique(labels) for part in _solid_parts(labels == label)]
    taken, regions = np.zeros(labels.shape, bool), []
    for part in sorted(parts, key=np.count_nonzero, reverse=True):
        if part.sum() >= FEWEST_PATCHES and taken[part].mean() < 0.5:
            regions.append(region := _without_flecks(patches, part))
            taken |= region
    return regions


def region_at(patches: Patches, labels: Labels, point: Point) -> Mask:
    """The region that has the point or comes within a patch of it. Failing that, the patches round the point."""
    row, column = (min(int(share * side), side - 1) for share, side in zip(point[::-1], labels.shape, strict=True))
    around = np.zeros(labels.shape, bool)
    around[max(0, row - 1) : row + 2, max(0, column - 1) : column + 2] = True
    regions = [region for region in regions_of(patches, labels) if region[around].any()]
    return max(regions, key=lambda region: (region[row, column], region[around].sum()), default=around)


def outline_of(region: Mask) -> NDArray[np.int32]:
    """The region's outline, (points, 2) int32: x and y in `Patches.pixels`.

    What stands on the region is cut out, up to the region's far edge.
    """
    whole, region = region, region.copy()
    holes, _ = ndimage.label(ndimage.binary_fill_holes(region) & ~region)
    for rows, columns in ndimage.find_objects(holes):
        above = region[: rows.start, columns].any(axis=1)
        region[np.flatnonzero(~above).max(initial=0) : rows.stop, columns] = False
    smooth = cv2.blur(np.kron(255 * region.astype(np.uint8), np.ones((PATCH, PATCH), np.uint8)), (2 * PATCH + 1,) * 2)
    contours, _ = cv2.findContours((smooth > 140).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not contours or max(map(cv2.contourArea, contours)) < FEWEST_PATCHES * PATCH**2 / 4:
        rows, columns = bounds(whole)
        left, right, top, bottom = (
            PATCH * columns.start,
            PATCH * columns.stop - 1,
            PATCH * rows.start,
            PATCH * rows.stop - 1,
        )
        return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], np.int32)
    return np.asarray(cv2.approxPolyDP(max(contours, key=cv2.contourArea), PATCH / 4, closed=True)[:, 0], np.int32)


def _solid_parts(group: Mask) -> list[Mask]:
    """The group's connected parts, with joints and veins closed over and thin trails left off."""
    closed = ndimage.minimum_filter(ndimage.maximum_filter(group, 3), 3)
    parts, count = ndimage.label(ndimage.binary_opening(closed, np.ones((2, 2), bool)))
    return [parts == number for number in range(1, count + 1)]


def _without_flecks(patches: Patches, region: Mask) -> Mask:
    gaps, count = ndimage.label(~region)
    closed = region.copy()
    for gap in (gaps == number for number in range(1, count + 1)):
        is_alike = gap.mean() <= LARGEST_GLINT and patches.unlikeness(gap, region) < GLINT_UNLIKENESS
        if is_alike or gap.mean() <= LARGEST_FLECK:
            closed |= gap
    return closed
