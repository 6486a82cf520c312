"""How Godot's types are spelt and passed in C."""
import re

SCALARS = {"void": "void", "bool": "bool", "int": "int64_t", "float": "double", "RID": "Rid"}

# The structs of src/binding/types.h that have Godot's own names.
STRUCTS = {
    "AABB", "Array", "Basis", "Callable", "Dictionary", "NodePath", "PackedByteArray", "PackedFloat32Array",
    "PackedInt32Array", "PackedStringArray", "PackedVector3Array", "Quaternion", "String", "StringName",
    "Transform3D", "Variant", "Vector2", "Vector3",
}


def plain(godot_type: str) -> str:
    """Reduces an enum to an integer, a typed array to an array, and a class to Object."""
    if godot_type.startswith(("enum::", "bitfield::")):
        return "int"
    if godot_type.startswith("typedarray::"):
        return "Array"
    return godot_type if godot_type in SCALARS or godot_type in STRUCTS else "Object"


def c_type(godot_type: str) -> str:
    name = plain(godot_type)
    return "Object *" if name == "Object" else SCALARS.get(name, name)


def variant_type(godot_type: str) -> str:
    """Returns the GDExtensionVariantType, such as GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY."""
    name = plain(godot_type)
    words = "nil" if name in ("void", "Variant") else re.sub(r"(?<=[a-z\d])(?=[A-Z][a-z])", "_", name)
    return f"GDEXTENSION_VARIANT_TYPE_{words.upper()}"
