"""Parquet: blocks sawn from different places in the log, laid in a pattern."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from resources.materials.canvas import Canvas, Colour, Field, ramp
from resources.materials.noise import lattice, sample, speckle

DISTINCT_BLOCKS = 1024
FIBRES_ACROSS_A_FACE = 330


class Blocks(NamedTuple):
    """For each pixel, the number of its block and its place in that block, in block widths from a corner."""

    number: Field
    along: Field
    across: Field


Laying = Callable[[Field, Field, int], Blocks]
"""Takes x and y in block widths, and a block's length in the same unit."""


def strip(x: Field, y: Field, length: int) -> Blocks:
    row = np.floor(y)
    # Steps of the golden ratio keep the ends of nearby rows from lining up.
    course, along = _split(x + (row * 0.618 + np.sin(row * 7) * 0.1) * length, length)
    return Blocks(row * 37 + course, along, y - row)


def herringbone(x: Field, y: Field, length: int) -> Blocks:
    x, y = (x + y) * math.sqrt(0.5), (y - x) * math.sqrt(0.5)
    column, row = np.floor(x), np.floor(y)
    course, along = _split(x - row, 2 * length)
    upright_course, upright_along = _split(y - column - 1, 2 * length)
    lying = along < length
    return Blocks(
        np.where(lying, row + course * 74, column + upright_course * 74 + 411),
        np.where(lying, along, upright_along),
        np.where(lying, y - row, x - column),
    )


def chevron(x: Field, y: Field, length: int) -> Blocks:
    course, along = _split(x, length)
    rise = np.abs(_split(x, 2 * length)[1] - length)
    row, across = _split(y * 0.8 + rise * 0.6, 1)
    return Blocks(row + course * 37, along, across)


def basket(x: Field, y: Field, length: int) -> Blocks:
    (column, right), (row, down) = _split(x, length), _split(y, length)
    lying = _split(column + row, 2)[1] == 0
    finger, across = _split(np.where(lying, down, right), 1)
    return Blocks(finger + column * 11 + row * 101, np.where(lying, right, down), across)


@dataclass(frozen=True)
class Parquet:
    wood: tuple[Colour, ...]
    """From the darkest grain to the palest."""
    laying: Laying
    blocks_across: int
    block_length: int
    """In block widths."""
    variation: float = 0.1
    """How much the tone differs from block to block."""
    figure: float = 0.22
    """How strongly the growth rings show."""
    rings: float = 9
    """About how many rings cross a block."""

    def paint(self, canvas: Canvas) -> None:
        random = canvas.random()
        # Shifted by whole repeats, so that square patterns still meet the edges at a joint.
        right, down = (2 * self.block_length * random.integers(0, 4, 2)).tolist()
        x = canvas.x * self.blocks_across + canvas.blank()
        y = canvas.y * self.blocks_across + canvas.blank()
        blocks = self.laying(x + right, y + down, self.block_length)
        block_pixels = canvas.height / self.blocks_across

        canvas.fill_gradient(self.wood, self._timber(random, blocks, block_pixels))
        to_side = np.minimum(blocks.across, 1 - blocks.across)
        to_end = np.minimum(blocks.along, self.block_length - blocks.along)
        joints = ramp(np.minimum(to_side, to_end) * block_pixels, max(1.1, canvas.height / 470), 0)
        canvas.paint("#1e140c", joints * (0.62 * canvas.visibility(1 / 300)))
        canvas.lighten(speckle(canvas) * 1.5)

    def _timber(self, random: np.random.Generator, blocks: Blocks, block_pixels: float) -> Field:
        """The tone of the wood, from 0 to 1."""
        number = blocks.number.astype(np.intp) % DISTINCT_BLOCKS
        tone, pith, depth, slope = (values.take(number) for values in lattice(random, 4, DISTINCT_BLOCKS))
        board = np.asarray(cv2.resize(lattice(random, 64, 64), (512, 512), interpolation=cv2.INTER_CUBIC), np.float32)
        along, across = blocks.along + pith * 9 + 20, blocks.across + slope * 7 + 15
        wander = sample(board, along * 4, across * 12)
        across += wander * 0.02
        stripes = sample(board, along * 2.5, across * 42)
        fibre_count = FIBRES_ACROSS_A_FACE / self.blocks_across
        fibres = sample(lattice(random, 256, 256), along * (fibre_count / 11), across * fibre_count)

        # A saw cut through nested, slightly tilted cylinders gives the arches of flat-sawn timber.
        sideways = blocks.across - 0.5 + pith * 0.45
        below = 0.4 + depth * 0.12 + (blocks.along - self.block_length / 2) * slope * 0.06
        radius = np.sqrt(sideways * sideways + below * below) + wander * 0.022 + stripes * 0.008 + fibres * 0.003
        year = _split((radius + np.sin(radius * 11 + depth) * 0.035) * self.rings, 1)[1]
        latewood = np.minimum(year * year * 1.5, (1 - year) * 5) - 0.4

        ring_contrast = self.figure * min(1, block_pixels / self.rings / 3)
        fibre_contrast = 0.07 * min(1, block_pixels / fibre_count)
        grain = fibres * fibre_contrast - latewood * (1 - fibres * 0.45 + stripes * 0.25) * ring_contrast
        return np.asarray(0.55 + tone * self.variation + wander * 0.045 + stripes * 0.05 + grain, np.float32)


def _split(values: Field, period: int) -> tuple[Field, Field]:
    """Quotient and remainder, many times quicker than `np.divmod`."""
    whole = np.floor(values / period)
    return whole, values - whole * period
