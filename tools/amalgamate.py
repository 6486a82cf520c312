#!/usr/bin/env python3
"""Writes the core library as one tread.h and one tread.c: tools/amalgamate.py FOLDER

Two source files may use the same private name, which would clash in a single file. Each such name
gets a suffix: the path of the file that defines the name.
"""
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ROOT / "src"
PUBLIC = ROOT / "include"

INCLUDE = re.compile(r'^#include (?:"(.+)"|<(tread/.+)>).*\n', re.M)
GUARDED = re.compile(r"\A(.*?)#ifndef (\w+_H)\n#define \2\n(.*)#endif\s*\Z", re.S)
DIRECTIVE = re.compile(r"^#(?:.*\\\n)*.*", re.M)
# Matches a comment, a string, a character, a system header, a word or a punctuator.
TOKEN = re.compile(
    r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|<[\w/]+\.h>|\w+|->|\S""", re.S
)
# Matches the names that are already unique, and the compiler's own names.
GLOBAL = re.compile(r"tread_|tr_|Tread|TREAD_|_|(enum|struct|union|void)$")

# Without this pragma, clang warns of unused inline functions in a .c file, though not in a header.
QUIET = """#if defined(__clang__)
#pragma clang diagnostic ignored "-Wunused-function"
#endif
"""


@dataclass
class Part:
    """A section of tread.c: a shared header, or a .c file with its repeated headers."""

    path: Path
    text: str
    names: set[str]


def resolve(path: Path, match: re.Match[str]) -> Path:
    name = match[1] or match[2]
    for folder in (path.parent, SOURCES, PUBLIC):
        if (folder / name).is_file():
            return (folder / name).resolve()
    sys.exit(f"amalgamate.py: {path} includes {name}, which is not in src/ or include/")


@cache
def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


@cache
def headers_of(path: Path) -> list[Path]:
    """Lists every header that a file includes, directly or not, with each header after its own includes."""
    found = []
    for match in INCLUDE.finditer(read(path)):
        header = resolve(path, match)
        found += [*headers_of(header), header]
    return list(dict.fromkeys(found))


def is_repeated(header: Path) -> bool:
    """Returns whether a header is compiled once for each instruction set."""
    return any(path.parent.name == "lanes" for path in [header, *headers_of(header)])


def flatten(path: Path, seen: set[Path]) -> str:
    """Returns a file's text without its include guard. Only repeated headers are expanded in place."""

    def expand(match: re.Match[str]) -> str:
        header = resolve(path, match)
        if header in seen or not is_repeated(header):
            return ""
        seen.add(header)
        return flatten(header, seen)

    return INCLUDE.sub(expand, GUARDED.sub(r"\1\3", read(path)))


def tokens_in_context(text: str) -> Iterator[tuple[str, str, re.Match[str], str, list[str]]]:
    """Yields each token of code, with the two tokens before it, the next token and the open brackets.

    A bracket is "(", "[", "{", or the keyword of the struct, union or enum that it opens.
    """
    tokens = [match for match in TOKEN.finditer(text) if match[0][:2] not in ("/*", "//")]
    words = ["", "", *(match[0] for match in tokens), ""]
    brackets: list[str] = []
    for index, match in enumerate(tokens):
        earlier, before, word, after = words[index:index + 4]
        yield earlier, before, match, after, brackets
        if word == "{":
            keywords = {earlier, before} & {"struct", "union", "enum"}
            brackets.append(keywords.pop() if keywords else word)
        elif word in ("(", "["):
            brackets.append(word)
        elif word in (")", "]", "}"):
            brackets.pop()


def declared_names(text: str) -> set[str]:
    """Returns the private macros, functions, types, enumerators and constants at file scope."""
    names = set(re.findall(r"^#define (\w+)", text, re.M))
    for earlier, before, match, after, brackets in tokens_in_context(DIRECTIVE.sub("", text)):
        is_declarator = not brackets and after in ("(", "[", "{", "=", ";", ",")
        is_pointer_to_function = brackets == ["("] and (earlier, before, after) == ("(", "*", ")")
        is_enumerator = brackets == ["enum"] and before in ("{", ",")
        if match[0].isidentifier() and (is_declarator or is_pointer_to_function or is_enumerator):
            names.add(match[0])
    return {name for name in names if not GLOBAL.match(name)}


def renamed(text: str, new_names: dict[str, str]) -> str:
    """Renames identifiers. Struct members keep their names, since members cannot clash."""
    pieces, end = [], 0
    for _, before, match, after, brackets in tokens_in_context(text):
        in_members = {"struct", "union"} & set(brackets) and brackets[-1] != "["
        is_member = before in (".", "->") or (in_members and after in (";", ",", "[", ")"))
        if match[0] in new_names and not is_member:
            pieces += [text[end:match.start()], new_names[match[0]]]
            end = match.end()
    return "".join([*pieces, text[end:]])


def parts_of(paths: list[Path]) -> dict[Path, Part]:
    """Returns each path's part. A name that a header declares belongs to the header, not to its .c file."""
    parts: dict[Path, Part] = {}
    for path in paths:
        text = flatten(path, set())
        inherited = [parts[header].names for header in headers_of(path) if header in parts]
        parts[path] = Part(path, text, declared_names(text).difference(*inherited))
    return parts


def suffix_of(path: Path) -> str:
    return re.sub(r"\W", "_", path.relative_to(SOURCES).as_posix())


def without_conflicts(parts: dict[Path, Part]) -> Iterator[tuple[Path, str]]:
    """Yields each path with its text, in which every name is unique."""
    uses = Counter(name for part in parts.values() for name in part.names)
    for path, part in parts.items():
        in_view = [parts[other] for other in [*headers_of(path), path] if other in parts]
        new_names = {
            name: f"{name}_{suffix_of(owner.path)}"
            for owner in in_view
            for name in owner.names
            if uses[name] > 1
        }
        yield path, renamed(part.text, new_names)


def section(path: Path, text: str) -> str:
    text = re.sub(r"\n{3,}", "\n\n", text.strip())
    return f"\n/* ======== {path.relative_to(ROOT).as_posix()} ======== */\n\n{text}\n"


def banner(job: str) -> str:
    licence = "".join(f" * {line}".rstrip() + "\n" for line in read(ROOT / "LICENSE").splitlines())
    return f"/* {job} Written by `make amalgamation`.\n *\n{licence} */\n"


def make_header(public: list[Path]) -> str:
    sections = "".join(section(path, flatten(path, set())) for path in public)
    guard = "#ifndef TREAD_TREAD_H\n#define TREAD_TREAD_H\n"
    return f"{banner('The API of the Tread core library.')}{guard}{sections}\n#endif\n"


def make_source(public: list[Path]) -> str:
    # The pragmas in exact.h must come before any arithmetic, including the inline functions in tread.h.
    exact = SOURCES / "base" / "exact.h"
    units = sorted(SOURCES.rglob("*.c"))
    headers = dict.fromkeys(header for unit in units for header in headers_of(unit))
    shared = [h for h in headers if h not in public and h != exact and not is_repeated(h)]
    sections = [section(*part) for part in without_conflicts(parts_of(shared + units))]
    start = banner("All of the Tread core library.") + section(exact, flatten(exact, set()))
    return "".join([start, f'\n{QUIET}\n#include "tread.h"\n', *sections])


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("usage: tools/amalgamate.py FOLDER")
    folder = Path(sys.argv[1])
    public = headers_of(PUBLIC / "tread" / "tread.h")
    files = {"tread.h": make_header(public), "tread.c": make_source(public)}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8")
    except OSError as error:
        sys.exit(f"amalgamate.py: cannot write {error.filename}: {error.strerror}")


if __name__ == "__main__":
    main()
