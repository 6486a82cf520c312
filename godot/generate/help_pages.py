"""Writes a class's page for the editor's help, in the XML of Godot's class reference."""
from xml.etree.ElementTree import Element, SubElement, tostring

from declarations import Class, Member


def add_signature(parent: Element, tag: str, member: Member) -> None:
    element = SubElement(parent, tag, name=member.name)
    if tag == "method":
        SubElement(element, "return", type=member.type)
    for index, argument in enumerate(member.arguments):
        parameter = SubElement(element, "param", index=str(index), name=argument.name, type=argument.type)
        if argument.default is not None:
            parameter.set("default", argument.default)
    SubElement(element, "description").text = member.help


def page(declared: Class) -> str:
    root = Element("class", name=declared.name, inherits=declared.parent)
    brief, _, rest = declared.help.partition("\n")
    SubElement(root, "brief_description").text = brief
    SubElement(root, "description").text = rest or brief
    methods, members, signals, constants = (
        SubElement(root, tag) for tag in ("methods", "members", "signals", "constants")
    )
    for member in declared.each("func"):
        if not member.name.startswith("_"):
            add_signature(methods, "method", member)
    for member in declared.each("var"):
        setter = "" if "readonly" in member.notes else f"set_{member.name}"
        SubElement(members, "member", name=member.name, type=member.type, setter=setter,
                   getter=f"get_{member.name}").text = member.help
    for member in declared.each("signal"):
        add_signature(signals, "signal", member)
    for member in declared.each("const"):
        SubElement(constants, "constant", name=member.name, value=member.value,
                   enum=member.type).text = member.help
    # Godot's reader runs past a list that is written as <methods/>.
    return tostring(root, encoding="unicode", short_empty_elements=False)
