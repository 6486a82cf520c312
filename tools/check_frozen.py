#!/usr/bin/env python3
"""Checks what the frozen tests cannot check by running: tools/check_frozen.py

Every public name must be used in tests/frozen, every struct must keep its fields in their released order,
and every file in tests/frozen must be run by a test.
"""
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

from headers import ROOT, Item, public_headers

FROZEN = ROOT / "tests" / "frozen"

# The tests run every file that matches these patterns. Any other file must be named in such a file.
RUN_BY_PATTERN = [
    "CMakeLists.txt", "*.c", "*.cpp", "*.sh", "*.ts", "*.expected",
    "tuning*.ini", "bindings*.ini", "encodings*.txt", "package*.txt", "godot*.txt",
]

# A source file must hold a test or a compile-time check.
CHECK = re.compile(r"\b(FROZEN_TEST|FUNCTION|FIELD|TYPE|VALUE|AT_LEAST|HAS_BITS|static_assert)\(")


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def release_of(path: Path) -> list[int]:
    """Returns [0, 2] for since_0_2.c, and an empty list for the files of the first release."""
    return [int(number) for number in re.findall(r"_(\d+)", path.stem)]


def frozen_sources() -> str:
    """Joins the C and C++ sources, oldest release first, without their comments."""
    paths = sorted([*FROZEN.glob("*.c"), *FROZEN.glob("*.cpp")], key=lambda path: (release_of(path), path))
    return re.sub(r"/\*.*?\*/", "", "\n".join(map(read, paths)), flags=re.S)


def member_names(item: Item) -> list[str]:
    return [name for member in item.members for name in member.names if name != "memory"]


def field_faults(struct: Item, frozen: list[str]) -> Iterator[str]:
    """A field that is not added at the end would shift the values in a user's positional initialiser."""
    declared = member_names(struct)
    for field, expected in zip(declared, frozen):
        if field != expected:
            yield f"{struct.name}.{field} is in the place of {expected}: add new fields at the end"
            return
    for field in declared[len(frozen):]:
        yield f"{struct.name}.{field} needs a FIELD row in this release's file in tests/frozen"


def api_faults() -> Iterator[str]:
    sources = frozen_sources()
    words = set(re.findall(r"\w+", sources))
    fields: dict[str, list[str]] = defaultdict(list)
    for struct, field in re.findall(r"\bFIELD\(\s*(\w+),\s*(\w+)", sources):
        fields[struct].append(field)
    for item in (item for header in public_headers() for item in header.items):
        if item.form == "struct":
            yield from field_faults(item, fields[item.name])
        for name in [item.name, *(member_names(item) if item.form == "enum" else [])]:
            if name not in words:
                yield f"{name} needs to be used in this release's file in tests/frozen"


def file_faults() -> Iterator[str]:
    paths = sorted(FROZEN.iterdir())
    run = [path for path in paths if any(fnmatch(path.name, pattern) for pattern in RUN_BY_PATTERN)]
    named = {name for path in run for name in re.findall(r"[\w-]+\.\w+", read(path))}
    scripts = {path.with_suffix(".txt") for path in run if path.suffix == ".expected"}
    for path in paths:
        if path not in run and path not in scripts and path.name not in named:
            yield f"no test runs {path.relative_to(ROOT)}"
        elif path.suffix in (".c", ".cpp") and not CHECK.search(read(path)):
            yield f"{path.relative_to(ROOT)} has no FROZEN_TEST, so nothing in it is run"


def main() -> None:
    if faults := [*api_faults(), *file_faults()]:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
