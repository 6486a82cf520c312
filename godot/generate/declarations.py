"""Reads a NAME.api file, which declares one of the addon's classes. godot/README.md gives the format."""
import re
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Argument:
    name: str
    type: str
    default: str | None = None


@dataclass
class Member:
    kind: str  # func, var, signal, const or group.
    name: str
    help: str
    prefix: str  # The member's C functions are PREFIX_NAME.
    struct: str  # They take a pointer to this type.
    type: str = "void"
    value: str = ""
    arguments: list[Argument] = field(default_factory=list)
    notes: dict[str, str] = field(default_factory=dict)


@dataclass
class Class:
    name: str = ""
    parent: str = ""
    help: str = ""
    members: list[Member] = field(default_factory=list)

    def each(self, kind: str) -> list[Member]:
        return [member for member in self.members if member.kind == kind]


NOTE = re.compile(r"@(\w+)(?:\(([^)]*)\))? ")
MEMBER = re.compile(r"(func|var|signal|const|group) ([\w ]*\w)(?:\((.*)\))?(?:(?::| ->) (\w+))?(?: = (\S+))?")
ARGUMENT = re.compile(r"(\w+): (\w+)(?: = (\S+))?(?:, |$)")


def read_into(declared: Class, path: Path) -> None:
    comment: list[str] = []
    prefix = struct = ""
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if line.startswith("##"):
            comment.append(line[3:] or "\n")
            continue
        text, comment = " ".join(comment).replace(" \n ", "\n"), []
        if found := re.fullmatch(r"class (\w+) extends (\w+)", line):
            declared.name, declared.parent, declared.help = found[1], found[2], text
        elif found := re.fullmatch(r"binds (\w+) (\w+)", line):
            prefix, struct = found[1], found[2]
        elif found := re.fullmatch(r"include (\S+)", line):
            read_into(declared, path.parent / found[1])
        elif found := MEMBER.fullmatch(NOTE.sub("", line)):
            if not text and found[1] != "group":
                raise ValueError(f"{path}:{number}: {found[2]} has no ## comment for its help page")
            arguments = [Argument(*match.groups()) for match in ARGUMENT.finditer(found[3] or "")]
            declared.members.append(Member(found[1], found[2], text, prefix, struct, found[4] or "void",
                                           found[5] or "", arguments, dict(NOTE.findall(line))))
        elif line and not line.startswith("#"):
            raise ValueError(f"{path}:{number}: this is no declaration")


def read(path: Path) -> Class:
    declared = Class()
    read_into(declared, path)
    return declared
