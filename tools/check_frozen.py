#!/usr/bin/env python3
"""Fails if a public name is used by none of the programs in tests/frozen."""
import re
import sys

from headers import ROOT, public_headers


def main() -> None:
    sources = [path.read_text(encoding="utf-8") for path in ROOT.glob("tests/frozen/**/*.c*")]
    text = "\n".join(sources)
    fields = [f"{struct}.{name}" for struct, name in re.findall(r"FIELD\(\s*(\w+),\s*(\w+)", text)]
    used = {*re.findall(r"\w+", text), *fields}
    names = []
    for item in (item for header in public_headers() for item in header.items):
        owner = f"{item.name}." if item.form == "struct" else ""
        members = [name for member in item.members for name in member.names if name != "memory"]
        names += [item.name, *(owner + name for name in members)]
    if unused := [name for name in names if name not in used]:
        sys.exit("\n".join(["Use these in a new file in tests/frozen:", *unused]))


if __name__ == "__main__":
    main()
