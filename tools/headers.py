"""Parses the public headers, which keep to a few forms of declaration."""
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

LINKAGE = ("TREAD_API", "TREAD_EXPORT")
COMMENT = re.compile(r"/\*(.*?)\*/", re.S)
SKIPPED = re.compile(r"#(?!define \w+ )(?:.*\\\n)*.*|class \w+;|namespace \w+ \{[^}]*\}.*")
PRIVATE = re.compile(r"struct \{[^}]*\} memory;")
FORMS = {
    "comment": COMMENT,
    "macro": re.compile(r"#define (\w+) .*"),
    "struct": re.compile(r"typedef struct (\w+) \{(.*?)\} \1;", re.S),
    "enum": re.compile(r"typedef enum (\w+) \{(.*?)\} \1;", re.S),
    "function": re.compile(r"(?:TREAD_API|static inline) [^(]*?(\w+)\([^;{]*(?:;|\{.*?\}$)", re.S | re.M),
    "type": re.compile(r"typedef [^;(]*?(\w+)(?:\([^;]*)?;"),
}
# Matches a comment on a line of its own, or a declaration with any comment that follows on its line.
MEMBER = r"\s*(?:/\*(?P<note>.*?)\*/|(?P<code>{code})(?: +/\*(?P<comment>.*?)\*/)?)"
FIELD = re.compile(MEMBER.format(code=r"[^;/]+;"), re.S)
ENUMERATOR = re.compile(MEMBER.format(code=r"\w+(?: = \w+)?,?"), re.S)


@dataclass
class Member:
    """A line of fields, or an enumerator. A member without code is a note on the members that follow."""

    code: str
    comment: str

    @property
    def names(self) -> list[str]:
        pointer = re.search(r"\(\*(\w+)\)", self.code)
        return [pointer[1]] if pointer else re.findall(r"(\w+)(?:\[[^]]*\]| = \w+)?(?:,|$)", self.code)


@dataclass
class Item:
    form: str
    name: str
    code: str
    members: list[Member] = field(default_factory=list)


@dataclass
class Group:
    """Declarations with no empty line between them, and the comment above them."""

    comment: str = ""
    items: list[Item] = field(default_factory=list)


@dataclass
class Header:
    name: str
    groups: list[Group]

    @property
    def items(self) -> list[Item]:
        return [item for group in self.groups for item in group.items]


def prose(comment: str | None) -> str:
    lines = [re.sub(r"^\s*\*? ?", "", line) for line in (comment or "").strip().split("\n")]
    return "\n".join(lines).strip()


def members_of(body: str, pattern: re.Pattern[str]) -> Iterator[Member]:
    for match in pattern.finditer(body):
        code = " ".join((match["code"] or "").split()).rstrip(";,")
        yield Member(code, " ".join(prose(match["note"] or match["comment"]).split()))


def item_of(form: str, match: re.Match[str]) -> Item:
    if form in ("struct", "enum"):
        pattern = FIELD if form == "struct" else ENUMERATOR
        return Item(form, match[1], "", list(members_of(PRIVATE.sub("", match[2]), pattern)))
    if form == "function":
        head = re.split(r"\s*[;{]", re.sub(r"^(TREAD_API|static inline) ", "", match[0]))[0]
        return Item(form, match[1], " ".join(head.split()) + ";")
    return Item(form, match[1], match[0])


def first_form(text: str) -> tuple[str, re.Match[str]]:
    for form, pattern in {"skipped": SKIPPED, **FORMS}.items():
        if match := pattern.match(text):
            return form, match
    raise ValueError(f"this is in no form that tools/headers.py knows: {text[:80]}")


def read_header(path: Path) -> Header:
    groups = [Group()]
    text = path.read_text(encoding="utf-8")
    while rest := text.lstrip():
        form, match = first_form(rest)
        if form == "comment" or text.startswith("\n\n"):
            groups.append(Group(prose(match[1]) if form == "comment" else ""))
        if form not in ("comment", "skipped") and not match[1].startswith(LINKAGE):
            groups[-1].items.append(item_of(form, match))
        text = rest[match.end():]
    kept = [group for group in groups if group.comment or group.items]
    return Header(path.name, [group for group in kept if not group.comment.startswith(LINKAGE)])


def public_headers() -> list[Header]:
    paths = sorted((ROOT / "include" / "tread").glob("*.h"))
    return [read_header(path) for path in paths if path.name != "tread.h"]
