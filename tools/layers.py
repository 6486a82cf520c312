#!/usr/bin/env python3
"""Checks that the code keeps to its layers: tools/layers.py BUILD_FOLDER

It reads every include, and the symbols of the objects that were built there.
"""
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from headers import ROOT

CONTROLLERS = ["walker", "hover", "xr", "car"]

# What each folder of src/ may use, with all that those may.
USES: dict[str, list[str]] = {
    "base": [],
    "collide": ["base"],
    "world": ["collide"],
    "engine": ["world"],
    "mover": ["collide"],
    "moves": ["mover"],
    "view": ["collide"],
    "input": ["base"],
    "walker": ["moves"],
    "hover": ["moves"],
    "xr": ["moves", "view"],
    "car": ["moves", "view"],
    "pilot": [*CONTROLLERS, "input"],
    "encoding": ["pilot"],
}

# These have only the public API.
OUTSIDE = ["adapters", "app", "bench", "examples", "fixtures", "formats", "js/glue"]

# All that the core takes from the C library. Each has one right answer, as sin and exp do not.
C_LIBRARY = re.compile(
    r"malloc|free|qsort|mem(cpy|move|set|cmp)|str(len|cmp|spn)|sqrtf?|fmod|remainder|ldexp|floor|ceil|_\w+"
)


def allowed(layer: str) -> set[str]:
    return {layer}.union(*(allowed(lower) for lower in USES[layer]))


def layer_of(path: Path) -> str:
    """Returns the layer of a source or object file of the core, which may be in a subfolder."""
    return next(part for part in path.as_posix().rpartition("src/")[2].split("/") if part in USES)


def includes(folder: str) -> Iterator[tuple[Path, str]]:
    """Each file beneath a folder, with each layer of the core whose header it includes."""
    for path in sorted((ROOT / folder).rglob("*")):
        if path.suffix in (".c", ".h", ".cpp"):
            for name in re.findall(r'^#include ["<](.+)[">]', path.read_text(encoding="utf-8"), re.M):
                for header in ((path.parent / name).resolve(), (ROOT / "src" / name).resolve()):
                    if header.is_file() and header.is_relative_to(ROOT / "src"):
                        yield path.relative_to(ROOT), layer_of(header)


def symbols(folder: Path) -> list[tuple[Path, str, str]]:
    """Each object beneath a folder, with the name and the section of each of its symbols."""
    objects = [str(path) for path in folder.rglob("*.o")]
    if not objects:
        return []
    command = ["nm", "--print-file-name", "--format=sysv", *objects]
    listing = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    rows = re.findall(r"^(.+\.o):([\w.]+) *\|.*\|(.+)$", listing, re.M)
    return [(Path(path), name, section) for path, name, section in rows]


def include_faults() -> Iterator[str]:
    for path, layer in includes("src"):
        if layer not in allowed(layer_of(path)):
            yield f"{path} includes a header of {layer}/"
    for folder in OUTSIDE:
        yield from (f"{path} includes a private header of {layer}/" for path, layer in includes(folder))


def symbol_faults(build: Path) -> Iterator[str]:
    core = symbols(build / "src")
    homes = {name: layer_of(path) for path, name, section in core if section != "*UND*"}
    if not homes:
        yield f"{build} holds no objects of the core"
    for path, name, section in core:
        source = f"src/{layer_of(path)}/{path.stem}"
        if re.fullmatch(r"\.t?(bss|data)(?!\.rel\.ro).*|\*COM\*", section):
            yield f"{source} keeps global state in {name}"
        elif section == "*UND*" and name not in homes and not C_LIBRARY.fullmatch(name):
            yield f"{source} takes {name} from outside the core"
        elif section == "*UND*" and homes.get(name, "base") not in allowed(layer_of(path)):
            yield f"{source} uses {name}, of {homes[name]}/"
    for folder in OUTSIDE:
        for path, name, section in symbols(build / folder):
            if section == "*UND*" and name in homes and not name.startswith("tread_"):
                yield f"{folder}/…/{path.stem} uses {name}, which is private to the core"


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("usage: tools/layers.py BUILD_FOLDER")
    if faults := [*include_faults(), *symbol_faults(Path(sys.argv[1]))]:
        sys.exit("\n".join(dict.fromkeys(faults)))


if __name__ == "__main__":
    main()
