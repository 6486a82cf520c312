"""Writes NAME.api.h: the thunks and the ClassApi of src/binding/classes.h for a declared class."""
from collections.abc import Iterator

import help_pages
from declarations import Argument, Class, Member
from types_in_c import c_type, plain, variant_type


def slot(name: str, godot_type: str) -> str:
    class_name = godot_type if plain(godot_type) == "Object" else ""
    return f'{{"{name}", {variant_type(godot_type)}, "{class_name}"}}'


def slots(arguments: list[Argument]) -> str:
    listed = ", ".join(slot(argument.name, argument.type) for argument in arguments)
    return f".argument_count = {len(arguments)}" + (f", .arguments = {{{listed}}}" if listed else "")


def default_of(argument: Argument) -> str:
    value = {"Vector3.UP": "0, 1, 0"}.get(str(argument.default), argument.default)
    return f"&(const {c_type(argument.type)}){{{value}}}"


def value_of(index: int, argument: Argument) -> str:
    return f"*({c_type(argument.type)} const *)arguments[{index}]"


def accessors(member: Member) -> Iterator[tuple[Member, str]]:
    """Yields a property's getter and setter, each with the C expression that it stands for."""
    place = f"self->{member.notes.get('member') or member.name}"
    is_node = plain(member.type) == "Object"
    value = Argument("value", member.type)
    get = f"{member.prefix}_get_{member.name}(self)"
    put = f"{member.prefix}_set_{member.name}(self, {value_of(0, value)})"
    if "member" in member.notes and is_node:
        get = f"object_from_id({place})"
        put = f'set_node_property(self, &{place}, {value_of(0, value)}, "{member.type}")'
    elif "member" in member.notes:
        get, put = place, f"{place} = {value_of(0, value)}"
    yield Member("func", f"get_{member.name}", "", member.prefix, member.struct, member.type), get
    if "readonly" not in member.notes:
        yield Member("func", f"set_{member.name}", "", member.prefix, member.struct, arguments=[value]), put


def methods_of(declared: Class) -> Iterator[tuple[Member, str]]:
    for member in declared.each("func"):
        values = ["self", *(value_of(*numbered) for numbered in enumerate(member.arguments))]
        yield member, f"{member.prefix}_{member.name.lstrip('_')}({', '.join(values)})"
    for member in declared.each("var"):
        yield from accessors(member)


def thunk(method: Member, expression: str) -> str:
    store = "" if method.type == "void" else f"*({c_type(method.type)} *)result = "
    return (
        f"static void call_{method.name}(void *instance, const void *const *arguments, void *result) {{\n"
        f"    {method.struct} *self = instance;\n    (void)arguments;\n    (void)result;\n"
        f"    {store}{expression};\n}}\n"
    )


def method_row(method: Member) -> str:
    defaults = [default_of(argument) for argument in method.arguments if argument.default is not None]
    size = "0" if method.type == "void" else f"sizeof({c_type(method.type)})"
    optional = f", .default_count = {len(defaults)}, .defaults = {{{', '.join(defaults)}}}"
    return (f'{{"{method.name}", call_{method.name}, {slot("", method.type)}, {size}, '
            f"{slots(method.arguments)}{optional if defaults else ''}}}")


def property_row(member: Member) -> str:
    if member.kind == "group":
        return f'{{{slot(member.name, "void")}, 0, "{member.value}", PROPERTY_USAGE_GROUP, false}}'
    hint, text = "NONE", ""
    if plain(member.type) == "Object":
        hint, text = "RESOURCE_TYPE" if "resource" in member.notes else "NODE_TYPE", member.type
    if "layers" in member.notes:
        hint = "LAYERS_3D_PHYSICS"
    for note in member.notes.keys() & {"range", "enum"}:
        hint, text = note.upper(), member.notes[note]
    usage = "NONE" if member.notes.keys() & {"readonly", "runtime"} else "DEFAULT"
    return (f'{{{slot(member.name, member.type)}, PROPERTY_HINT_{hint}, "{text}", PROPERTY_USAGE_{usage}, '
            f"{str('readonly' not in member.notes).lower()}}}")


def table(row_type: str, name: str, rows: list[str]) -> str:
    """The table ends with a row of zeros."""
    return f"static const {row_type} {name}[] = {{\n" + "".join(f"    {r},\n" for r in rows) + "    {0}};\n"


def header(declared: Class) -> str:
    methods = list(methods_of(declared))
    properties = [property_row(m) for m in declared.members if m.kind in ("var", "group")]
    signals = [f'{{"{m.name}", {slots(m.arguments)}}}' for m in declared.each("signal")]
    constants = [f'{{"{m.name}", "{m.type}", {m.value}}}' for m in declared.each("const")]
    # The page is written as numbers, since compilers limit the length of a string.
    page = ",".join(map(str, help_pages.page(declared).encode()))
    return "".join([
        *(thunk(*method) for method in methods),
        table("Method", "METHODS", [method_row(method) for method, _ in methods]),
        table("Property", "PROPERTIES", properties),
        table("Signal", "SIGNALS", signals),
        table("Constant", "CONSTANTS", constants),
        f"static const unsigned char HELP[] = {{{page},0}};\n",
        f'static const ClassApi API = {{"{declared.name}", "{declared.parent}", METHODS, PROPERTIES, '
        "SIGNALS, CONSTANTS, (const char *)HELP};\n",
    ])
