"""Writes a C function for each of Godot's methods that the addon's sources name.

A source calls Node3D.get_global_transform as Node3D_get_global_transform(node), a singleton's method without
the object, and a built-in type's method with a pointer to the value. It gives strings as C strings. It must
free a returned string, array or Variant, and release a returned RefCounted. Constants are Class_NAME.
"""
import re
from collections.abc import Iterator
from typing import Any

from types_in_c import c_type, plain, variant_type

Json = dict[str, Any]
TEXT = {"String": "string", "StringName": "name"}


def constants_of(owner: Json) -> dict[str, int]:
    listed = [*owner.get("constants", []), *(v for enum in owner.get("enums", []) for v in enum["values"])]
    return {constant["name"]: constant["value"] for constant in listed}


def vararg_function(owner: str, method: Json) -> tuple[str, list[str]]:
    name = method["name"]
    return f"void {owner}_{name}(Object *self, const Variant *const *arguments, int64_t count)", [
        "static GDExtensionMethodBindPtr method;",
        f'if (method == NULL) method = find_method("{owner}", "{name}", {method["hash"]});',
        "Variant result = {0};",
        "GDExtensionCallError error;",
        "godot.object_method_bind_call(method, self, (const void *const *)arguments, count, &result,",
        "                              &error);",
        "variant_free(&result);",
    ]


def call_lines(owner: str, method: Json, kind: str, result: str) -> list[str]:
    identity = f'"{method["name"]}", {method["hash"]}'
    if kind == "builtin":
        return [
            "static GDExtensionPtrBuiltInMethod method;",
            f"if (method == NULL) method = find_builtin_method({variant_type(owner)}, {identity});",
            f"method(self, arguments, {result}, {len(method.get('arguments', []))});",
        ]
    singleton = ["static Object *self;", f'if (self == NULL) self = find_singleton("{owner}");']
    return [
        *(singleton if kind == "singleton" else []),
        "static GDExtensionMethodBindPtr method;",
        f'if (method == NULL) method = find_method("{owner}", {identity});',
        f"godot.object_method_bind_ptrcall(method, self, arguments, {result});",
    ]


def function(owner: str, method: Json, kind: str) -> tuple[str, list[str]]:
    """Returns the C function's head and the lines of its body."""
    if method["is_vararg"]:
        return vararg_function(owner, method)
    returned = plain(method.get("return_type") or method.get("return_value", {}).get("type", "void"))
    parameters = [] if kind == "singleton" else [f"{owner if kind == 'builtin' else 'Object'} *self"]
    before: list[str] = []
    pointers: list[str] = []
    after: list[str] = []
    for argument in method.get("arguments", []):
        name, given = f"{argument['name']}_", argument["type"]
        if given in TEXT:
            parameters.append(f"const char *{name}")
            before.append(f"{given} {name}text = {TEXT[given]}_new({name});")
            after.append(f"{TEXT[given]}_free(&{name}text);")
        else:
            parameters.append(f"{c_type(given)} {name}")
        pointers.append(f"&{name}text" if given in TEXT else f"&{name}")
    before.append(f"const void *arguments[] = {{{', '.join(pointers) or 'NULL'}}};")
    if returned != "void":
        # Godot assigns to the result, so an array must exist before the call.
        before.append(f"{c_type(returned)} result = {'array_new()' if returned == 'Array' else '{0}'};")
        after.append("return result;")
    head = f"{c_type(returned)} {owner}_{method['name']}({', '.join(parameters) or 'void'})"
    call = call_lines(owner, method, kind, "NULL" if returned == "void" else "&result")
    return head, [*before, *call, *after]


def definitions(api: Json, sources: str) -> Iterator[tuple[str, str]]:
    """Yields the header's text and the source's text for each name that `sources` uses."""
    singletons = {singleton["name"] for singleton in api["singletons"]}
    owners = {owner["name"]: (owner, "builtin") for owner in api["builtin_classes"]}
    for owner in api["classes"]:
        owners[owner["name"]] = owner, "singleton" if owner["name"] in singletons else "object"
    for name, member in sorted(set(re.findall(r"\b([A-Z][A-Za-z\d]+)_(\w+)", sources))):
        if name not in owners:
            continue
        owner, kind = owners[name]
        methods = {method["name"]: method for method in owner.get("methods", [])}
        if member == "TAG":
            cached = f'static void *tag;\n    return tag != NULL ? tag : (tag = find_class_tag("{name}"));'
            yield (f"void *{name}_tag(void);\n#define {name}_TAG {name}_tag()\n",
                   f"void *{name}_tag(void) {{\n    {cached}\n}}\n")
        elif member in methods:
            head, lines = function(name, methods[member], kind)
            yield f"{head};\n", f"{head} {{\n" + "".join(f"    {line}\n" for line in lines) + "}\n"
        elif member in constants_of(owner):
            yield f"#define {name}_{member} {constants_of(owner)[member]}\n", ""
        else:
            raise ValueError(f"this Godot has no {name}.{member}; the addon needs Godot 4.4 or later")


def files(api: Json, sources: str) -> dict[str, str]:
    declarations, bodies = zip(*definitions(api, sources))
    wanted = [v for enum in api["global_enums"] for v in enum["values"] if v["name"].startswith("PROPERTY_")]
    constants = "".join(f"#define {value['name']} {value['value']}\n" for value in wanted)
    return {
        "engine_calls.h": '#include "binding/types.h"\n' + constants + "".join(declarations),
        "engine_calls.c": '#include "binding/godot.h"\n' + "".join(bodies),
    }
