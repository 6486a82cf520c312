#!/usr/bin/env python3
"""Checks that the code keeps to its layers and has no dependency cycle: tools/layers.py BUILD_FOLDER

The check reads every #include, and the symbols of the object files in the build folder. A layer is a
folder of src/ with all its subfolders. A module is a source file together with the header of the same name.
"""
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from headers import ROOT

CONTROLLERS = ["walker", "hover", "xr", "car"]

# Each layer may use the layers listed here, and every layer that those may use.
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

# These folders may use only the core's public API.
PUBLIC_API_ONLY = ["adapters", "app", "bench", "examples", "fixtures", "formats", "godot/src", "js/glue"]

# The npm package's C library takes its sines from the core, which it is built with.
EXCEPTIONS = {("js/glue/libc.c", "src/base/trig.h")}

# The modules in these folders, subfolders included, must have no dependency cycle.
ACYCLIC = ["src", "app", "formats", "fixtures"]

# The core may call only these C library functions. Unlike sin and exp, each gives the same bits everywhere.
C_LIBRARY = re.compile(
    r"malloc|free|qsort|mem(cpy|move|set|cmp)|str(len|cmp|spn)|sqrtf?|fmod|remainder|ldexp|floor|ceil|_\w+"
)


def allowed_layers(layer: str) -> set[str]:
    return {layer}.union(*(allowed_layers(lower) for lower in USES[layer]))


def layer_of(path: Path) -> str:
    """Returns the layer of a file such as src/walker/gaits/dash.c."""
    return path.parts[1]


def includes(folder: str) -> Iterator[tuple[Path, Path]]:
    """Yields each source file under a folder with each project header that it includes, relative to ROOT."""
    for path in sorted((ROOT / folder).rglob("*")):
        if path.suffix not in (".c", ".h", ".cpp"):
            continue
        search_path = [*(parent for parent in path.parents if parent.is_relative_to(ROOT)), ROOT / "src"]
        for name in re.findall(r'^#include ["<](.+?)[">]', path.read_text(encoding="utf-8"), re.M):
            candidates = ((parent / name).resolve() for parent in search_path)
            if header := next(filter(Path.is_file, candidates), None):
                yield path.relative_to(ROOT), header.relative_to(ROOT)


def include_faults() -> Iterator[str]:
    for path, header in includes("src"):
        if header.is_relative_to("src") and layer_of(header) not in allowed_layers(layer_of(path)):
            yield f"{path} includes a header of {layer_of(header)}/"
    for folder in PUBLIC_API_ONLY:
        for path, header in includes(folder):
            if header.is_relative_to("src") and (path.as_posix(), header.as_posix()) not in EXCEPTIONS:
                yield f"{path} includes a private header of {layer_of(header)}/"


def cycle_faults(folder: str) -> Iterator[str]:
    dependencies: dict[str, list[str]] = defaultdict(list)
    for path, header in includes(folder):
        module, used = path.with_suffix("").as_posix(), header.with_suffix("").as_posix()
        if used != module and used not in dependencies[module]:
            dependencies[module].append(used)
    while True:
        try:
            TopologicalSorter(dependencies).prepare()
            return
        except CycleError as error:
            cycle = error.args[1][::-1]
            yield f"these modules include each other in a cycle: {' -> '.join(cycle)}"
            # graphlib reports one cycle at a time, so cut this cycle to find the next.
            dependencies[cycle[0]].remove(cycle[1])


def symbols(folder: Path) -> list[tuple[Path, str, str]]:
    """Lists the object file, the name and the section of every symbol under a folder."""
    objects = [str(path) for path in folder.rglob("*.o")]
    if not objects:
        return []
    command = ["nm", "--print-file-name", "--format=sysv", *objects]
    listing = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    rows = re.findall(r"^(.+\.o):([\w.]+) *\|[^|]*\| *(\w) *\|.*\|(.+)$", listing, re.M)
    # A static name belongs to its own file, so it must not match a use of the same name elsewhere.
    return [
        (Path(path), f"static {name}" if kind in "tdbr" else name, section)
        for path, name, kind, section in rows
    ]


def core_symbols(build: Path) -> Iterator[tuple[Path, str, str]]:
    """Yields the source file, the name and the section of every symbol of the core."""
    objects = build / "src" / "CMakeFiles" / "tread.dir"
    for path, name, section in symbols(objects):
        source = "src" / path.relative_to(objects).with_suffix("")
        # A source file that was renamed or deleted leaves its object file behind.
        if (ROOT / source).is_file():
            yield source, name, section


def symbol_faults(build: Path) -> Iterator[str]:
    core = list(core_symbols(build))
    defined_in = {name: layer_of(source) for source, name, section in core if section != "*UND*"}
    if not defined_in:
        yield f"{build} holds no objects of the core"
    for source, name, section in core:
        if re.fullmatch(r"\.t?(bss|data)(?!\.rel\.ro).*|\*COM\*", section):
            yield f"{source} keeps global state in {name}"
        elif section == "*UND*" and name not in defined_in and not C_LIBRARY.fullmatch(name):
            yield f"{source} takes {name} from outside the core"
        elif section == "*UND*" and defined_in.get(name, "base") not in allowed_layers(layer_of(source)):
            yield f"{source} uses {name}, of {defined_in[name]}/"
    for folder in PUBLIC_API_ONLY:
        for path, name, section in symbols(build / folder):
            if section == "*UND*" and name in defined_in and not name.startswith("tread_"):
                yield f"{folder}/…/{path.stem} uses {name}, which is private to the core"


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("usage: tools/layers.py BUILD_FOLDER")
    cycles = [fault for folder in ACYCLIC for fault in cycle_faults(folder)]
    if faults := [*include_faults(), *cycles, *symbol_faults(Path(sys.argv[1]))]:
        sys.exit("\n".join(dict.fromkeys(faults)))


if __name__ == "__main__":
    main()
