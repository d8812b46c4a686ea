"""The time and memory that a long sheet takes to import, into an empty catalogue and then again.

uv run python -m tests.benchmarks.sheets [--rows N] [CHECKOUT...]

Each checkout of the project is run in turn, this one by default, so that another release can stand beside it.
"""

import argparse
import csv
import os
import random
import subprocess
import sys
from importlib.metadata import entry_points
from pathlib import Path
from tempfile import TemporaryDirectory

import xlsxwriter

HEADINGS = ["SKU", "Name", "Material", "Finish", "Size", "Price (€/m²)", "m² per box", "Shade", "Qty", "Bin", "Slip"]
SIZES = ["60x60 cm", "60x120 cm", "30x60 cm", "7.5x15 cm", "20x120 cm"]


def rows_of(count):
    draw = random.Random(0)
    for number in range(count):
        words = [f"P{number:06}", f"Design {number}", "Porcelain", draw.choice(["Matt", "Gloss"]), draw.choice(SIZES)]
        stock = [f"A{draw.randrange(99)}", draw.randrange(900), f"Bay {draw.randrange(40)}"]
        yield [*words, draw.randrange(900, 9000) / 100, 1.44, *stock, "R10"]


def save(folder, count):
    with (folder / "stock.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([HEADINGS, *rows_of(count)])
    with xlsxwriter.Workbook(folder / "stock.xlsx") as book:
        page = book.add_worksheet()
        for number, row in enumerate([HEADINGS, *rows_of(count)]):
            page.write_row(number, 0, row)
    return [folder / "stock.csv", folder / "stock.xlsx"]


def measured(checkout, *arguments):
    [script] = entry_points(group="console_scripts", name="swatchmatch")
    program = f"from {script.module} import {script.attr}; {script.attr}()"
    quiet = subprocess.DEVNULL
    child = subprocess.Popen([sys.executable, "-c", program, *arguments], cwd=checkout, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0
    return f"{usage.ru_utime + usage.ru_stime:5.1f} CPU-s {usage.ru_maxrss / 1024:4.0f} MB"


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("checkouts", nargs="*", default=["."])
    parser.add_argument("--rows", type=int, default=50_000)
    options = parser.parse_args()
    with TemporaryDirectory() as name:
        for sheet in save(Path(name), options.rows):
            for number, checkout in enumerate(options.checkouts):
                command = "import-sheet", sheet, "--no-photos", "--catalogue", f"{sheet}-{number}"
                print(sheet.suffix, checkout, measured(checkout, *command), "| again", measured(checkout, *command))


if __name__ == "__main__":
    main()
