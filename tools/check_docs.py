#!/usr/bin/env python3
"""Checks the manual against the code: tools/check_docs.py PATH_OF_TREAD

The script compiles each block of C, loads each INI file, and checks links, names and the tunings' tables.
It also follows the tutorial, with check_tutorial.py. js/check compiles the blocks of JavaScript.
"""
import configparser
import math
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

from check_tutorial import tutorial_faults
from headers import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "js" / "README.md"])
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.S | re.M)
TUNING_PAGES = {"walker": "walker", "hover": "hover", "xr": "xr", "car": "car", "camera": "cameras"}


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def failure(command: list[str], given: str = "") -> Iterator[str]:
    done = subprocess.run(command, input=given, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        yield done.stderr


def c_faults(page: Path, code: str, line: int) -> Iterator[str]:
    """Compiles a block of C as a function's body. tests/docs/context.h declares what the block assumes."""
    name = page.stem.upper().replace("-", "_")
    source = f'#define PAGE_{name}\n#include "context.h"\nvoid block(void) {{\n'
    source += f'#line {line} "{page.name}"\n{code}}}\n'
    sdl = subprocess.check_output(["pkg-config", "--cflags", "sdl2"], text=True).split()
    folders = [f"-I{ROOT / 'include'}", f"-I{ROOT / 'tests' / 'docs'}"]
    warnings = ["-Werror", "-Wall", "-Wextra", "-Wconversion", "-Wno-unused-variable"]
    compiler = [os.environ.get("CC", "cc"), "-std=c17", "-fsyntax-only"]
    yield from failure([*compiler, *warnings, *folders, *sdl, "-xc", "-"], source)


def file_faults(language: str, text: str, tread: str) -> Iterator[str]:
    kind = "bindings" if "[bindings]" in text else "tuning"
    command = [kind, f"--{kind}"] if language == "ini" else ["sim", "--script"]
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        yield from failure([tread, *command, file.name])


def block_faults(page: Path, tread: str) -> Iterator[str]:
    text = read(page)
    for block in BLOCK.finditer(text):
        language, code = block.groups()
        if language == "c" and page.name not in ("api.md", "tutorial.md"):
            yield from c_faults(page, code, text.count("\n", 0, block.start()) + 2)
        elif language == "ini" or (not language and re.search(r"^\d+ +end$", code, re.M)):
            yield from file_faults(language, code, tread)


def anchors(page: Path) -> list[str]:
    headings = re.findall(r"^#+ (.+)", BLOCK.sub("", read(page)), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def link_faults(page: Path) -> Iterator[str]:
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", BLOCK.sub("", read(page))):
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"the link to {name}#{anchor} leads nowhere"


def name_faults(page: Path, declared: set[str]) -> Iterator[str]:
    for name in re.findall(r"`((?:tread_|Tread(?!Error)[A-Z]|TREAD_(?:EVENT|KIND|MAX)_)\w+)", read(page)):
        if name not in declared:
            yield f"no header declares {name}"


def documented_defaults(page: Path) -> dict[str, float]:
    """Reads the table rows that list some fields in one cell, and their default values in the next."""
    defaults: dict[str, float] = {}
    for fields, values in re.findall(r"^\| (`[^|]+) \| ([^|]*) \|", read(page), re.M):
        plain = re.sub(r"(?<=\d),(?=\d{3})", "", values).replace("10⁹", "1000000000")
        numbers = [float(Fraction(number)) for number in re.findall(r"\d+(?:[./]\d+)?", plain)]
        defaults.update(zip(re.findall(r"`(\w+)`", fields), numbers))
    return defaults


def tuning_faults(tread: str) -> Iterator[str]:
    tunings = configparser.ConfigParser()
    tunings.read_string(subprocess.check_output([tread, "tuning"], text=True))
    for section in tunings.sections():
        page = ROOT / "docs" / f"{TUNING_PAGES[section]}.md"
        documented = documented_defaults(page)
        for name, value in tunings.items(section):
            if not math.isclose(documented.get(name, math.nan), float(value)):
                yield f"{page.name}: its table should give {name} as {value}"


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("usage: tools/check_docs.py PATH_OF_TREAD")
    declared = {word for path in ROOT.glob("include/tread/*.h") for word in re.findall(r"\w+", read(path))}
    declared |= {word for path in ROOT.glob("godot/src/*/*.api") for word in re.findall(r"\w+", read(path))}
    faults = [*tuning_faults(sys.argv[1]), *tutorial_faults()]
    for page in PAGES:
        found = [*block_faults(page, sys.argv[1]), *link_faults(page), *name_faults(page, declared)]
        faults += [f"{page.name}: {fault}" for fault in found]
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
