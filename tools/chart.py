#!/usr/bin/env python3
"""Draws docs/performance.svg from the tables of docs/performance.md: tools/chart.py"""
import math
import re
from collections.abc import Iterator
from html import escape

from headers import ROOT

WORKLOADS = ["walk", "violent"]
ENGINES = {"Tread": "#1b7f5c", "Jolt": "#c2571a", "Box3D": "#5566b8"}

# The chart's dimensions, in pixels.
PANEL, LABELS, DECADE, TOP, ROW = 440, 100, 128, 62, 30

# The start of the time axis and its tick marks, in microseconds.
MIN_TIME, TICKS = 0.4, [1, 3, 10, 30, 100]


def rows_of(page: str, workload: str) -> list[tuple[str, list[float]]]:
    """Returns each level of a workload's table, with the engines' times."""
    table = page.split(f"| `{workload}` |")[1].split("\n\n")[0]
    rows = [(row.split("|")[1].strip(), re.findall(r"([\d.]+) \(", row)) for row in table.split("\n")[2:]]
    return [(level, [float(time) for time in times]) for level, times in rows if times]


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(words)}</text>'


def panel(left: int, title: str, rows: list[tuple[str, list[float]]]) -> Iterator[str]:
    def place(time: float) -> float:
        return left + LABELS + DECADE * math.log10(time / MIN_TIME)

    bottom = TOP + ROW * len(rows)
    yield text(left + LABELS, TOP - 10, title, 'font-weight="bold"')
    for tick in TICKS:
        yield f'<path d="M{place(tick):.0f} {TOP}V{bottom}" stroke="#ddd"/>'
        yield text(place(tick), bottom + 16, str(tick), 'text-anchor="middle"')
    for index, (level, times) in enumerate(rows):
        y = TOP + ROW * (index + 0.5)
        yield text(left + LABELS - 10, y + 4, level, 'text-anchor="end"')
        yield f'<path d="M{place(min(times)):.0f} {y}H{place(max(times)):.0f}" stroke="#bbb"/>'
        for time, color in zip(times, ENGINES.values()):
            yield f'<circle cx="{place(time):.0f}" cy="{y}" r="5" fill="{color}"/>'


def main() -> None:
    page = (ROOT / "docs" / "performance.md").read_text(encoding="utf-8")
    tables = [rows_of(page, workload) for workload in WORKLOADS]
    size = f'width="{PANEL * len(tables)}" height="{TOP + ROW * len(tables[0]) + 28}"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">',
        f'<rect {size} fill="white"/>',
        text(LABELS, 22, "Microseconds for one walker's tick, on a log scale. Less is better."),
    ]
    for index, (engine, color) in enumerate(ENGINES.items()):
        parts.append(text(PANEL + 2 * LABELS + 70 * index, 22, f"● {engine}", f'fill="{color}"'))
    for index, (workload, rows) in enumerate(zip(WORKLOADS, tables)):
        parts += panel(PANEL * index, workload, rows)
    (ROOT / "docs" / "performance.svg").write_text("\n".join([*parts, "</svg>\n"]), encoding="utf-8")


if __name__ == "__main__":
    main()
