#!/usr/bin/env python3
"""Writes docs/api.md from the public headers: tools/reference.py [--check]

With --check the script writes nothing, and fails if the page is out of date. With or without --check, the
script fails on a field or a function that has no comment.
"""
import sys
import textwrap
from collections.abc import Iterator

from headers import ROOT, Group, Header, Item, public_headers

PAGE = ROOT / "docs" / "api.md"
OPENING = """# API reference

`tools/reference.py` writes this page from `include/tread/`. `tread/tread.h` includes every header of the
core. A member named `memory`, and all of `tread/private/`, is no part of the API.
"""


def markdown(comment: str) -> str:
    return comment.replace("*", r"\*").replace("<", "&lt;").replace("|", r"\|")


def undocumented(header: Header) -> Iterator[str]:
    for group in header.groups:
        for item in group.items:
            if item.form == "function" and not group.comment:
                yield f"{header.name}: {item.name}"
            for note, member in zip([None, *item.members], item.members):
                is_noted = note is not None and not note.code and "(*" in member.code
                is_public = member.code and member.names != ["memory"]
                if item.form == "struct" and is_public and not member.comment and not is_noted:
                    yield f"{header.name}: {item.name}.{member.names[0]}"


def table(item: Item) -> Iterator[str]:
    yield f"| {'Field' if item.form == 'struct' else 'Value'} | Meaning |\n|---|---|"
    for member in item.members:
        if not member.code:
            yield f"| | *{markdown(member.comment)}* |"
        elif member.names != ["memory"]:
            yield f"| `{member.code}` | {markdown(member.comment)} |"


def paragraphs(group: Group) -> Iterator[str]:
    comment = markdown(group.comment)
    if comment.startswith("----"):
        yield f"### {comment.strip('- ')}"
        return
    tables = [item for item in group.items if item.members]
    if tables:
        yield f"### {tables[0].name}"
    if comment:
        yield comment
    yield from ("\n".join(table(item)) for item in tables)
    code = [
        textwrap.fill(item.code, 100, subsequent_indent="    ")
        for item in group.items
        if not item.members
    ]
    if code:
        yield "\n".join(["```c", *code, "```"])


def sections(header: Header) -> Iterator[str]:
    yield f"## {header.name}"
    under_type = False
    for group in header.groups:
        is_type = any(item.members for item in group.items)
        if under_type and not is_type:
            yield "---"
        under_type = is_type
        yield from paragraphs(group)


def page(headers: list[Header]) -> str:
    index = " · ".join(f"[{header.name}](#{header.name.replace('.', '')})" for header in headers)
    body = [section for header in headers for section in sections(header)]
    return "\n\n".join([OPENING.rstrip(), index, *body]) + "\n"


def main() -> None:
    headers = public_headers()
    if bare := [name for header in headers for name in undocumented(header)]:
        sys.exit("\n".join(["These need a comment:", *bare]))
    if sys.argv[1:] == []:
        PAGE.write_text(page(headers), encoding="utf-8")
    elif sys.argv[1:] != ["--check"]:
        sys.exit("usage: tools/reference.py [--check]")
    elif PAGE.read_text(encoding="utf-8") != page(headers):
        sys.exit("docs/api.md is out of date: run tools/reference.py")


if __name__ == "__main__":
    main()
