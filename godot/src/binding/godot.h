/* Godot's C interface, and helpers for its strings, Variants and objects. Calls such as
 * Node3D_get_global_transform are generated: see generate/engine_calls.py. */
#ifndef TREAD_GODOT_GODOT_H
#define TREAD_GODOT_GODOT_H

#include <engine_calls.h>
#include <gdextension_interface.h>

#define GODOT_FUNCTIONS(F)                                                                         \
    F(ArrayOperatorIndex, array_operator_index)                                                    \
    F(ArrayOperatorIndexConst, array_operator_index_const)                                         \
    F(CallableCustomCreate2, callable_custom_create2)                                              \
    F(ClassdbConstructObject2, classdb_construct_object2)                                          \
    F(ClassdbGetClassTag, classdb_get_class_tag)                                                   \
    F(ClassdbGetMethodBind, classdb_get_method_bind)                                               \
    F(ClassdbRegisterExtensionClass4, classdb_register_extension_class4)                           \
    F(ClassdbRegisterExtensionClassIntegerConstant,                                                \
      classdb_register_extension_class_integer_constant)                                           \
    F(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)                \
    F(ClassdbRegisterExtensionClassPropertyGroup, classdb_register_extension_class_property_group) \
    F(ClassdbRegisterExtensionClassPropertyIndexed,                                                \
      classdb_register_extension_class_property_indexed)                                           \
    F(ClassdbRegisterExtensionClassSignal, classdb_register_extension_class_signal)                \
    F(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)                         \
    F(GetVariantFromTypeConstructor, get_variant_from_type_constructor)                            \
    F(GetVariantToTypeConstructor, get_variant_to_type_constructor)                                \
    F(GlobalGetSingleton, global_get_singleton)                                                    \
    F(ObjectCastTo, object_cast_to)                                                                \
    F(ObjectDestroy, object_destroy)                                                               \
    F(ObjectGetInstanceBinding, object_get_instance_binding)                                       \
    F(ObjectGetInstanceFromId, object_get_instance_from_id)                                        \
    F(ObjectGetInstanceId, object_get_instance_id)                                                 \
    F(ObjectMethodBindCall, object_method_bind_call)                                               \
    F(ObjectMethodBindPtrcall, object_method_bind_ptrcall)                                         \
    F(ObjectSetInstance, object_set_instance)                                                      \
    F(ObjectSetInstanceBinding, object_set_instance_binding)                                       \
    F(PackedByteArrayOperatorIndex, packed_byte_array_operator_index)                              \
    F(PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const)                   \
    F(PackedFloat32ArrayOperatorIndexConst, packed_float32_array_operator_index_const)             \
    F(PackedInt32ArrayOperatorIndexConst, packed_int32_array_operator_index_const)                 \
    F(PackedStringArrayOperatorIndexConst, packed_string_array_operator_index_const)               \
    F(PackedVector3ArrayOperatorIndexConst, packed_vector3_array_operator_index_const)             \
    F(PrintError, print_error)                                                                     \
    F(PrintWarning, print_warning)                                                                 \
    F(RefSetObject, ref_set_object)                                                                \
    F(StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars)                                 \
    F(StringNewWithUtf8Chars, string_new_with_utf8_chars)                                          \
    F(StringToUtf8Chars, string_to_utf8_chars)                                                     \
    F(VariantCanConvertStrict, variant_can_convert_strict)                                         \
    F(VariantDestroy, variant_destroy)                                                             \
    F(VariantGetKeyed, variant_get_keyed)                                                          \
    F(VariantGetObjectInstanceId, variant_get_object_instance_id)                                  \
    F(VariantGetPtrBuiltinMethod, variant_get_ptr_builtin_method)                                  \
    F(VariantGetPtrConstructor, variant_get_ptr_constructor)                                       \
    F(VariantGetPtrDestructor, variant_get_ptr_destructor)                                         \
    F(VariantGetType, variant_get_type)

#define DECLARE_FUNCTION(Type, name) GDExtensionInterface##Type name;

typedef struct Godot {
    GODOT_FUNCTIONS(DECLARE_FUNCTION)
    GDExtensionInterfaceGetProcAddress find_function;
    GDExtensionClassLibraryPtr library;
} Godot;

extern Godot godot;

/* Fills in `godot`. Returns false if this Godot lacks a function. */
bool godot_load(GDExtensionInterfaceGetProcAddress find_function,
                GDExtensionClassLibraryPtr library);

typedef GDExtensionVariantType Type;
#define TYPE(NAME) GDEXTENSION_VARIANT_TYPE_##NAME

/* The generated calls look up what they need with these. */
GDExtensionMethodBindPtr find_method(const char *class_name, const char *name, int64_t hash);
GDExtensionPtrBuiltInMethod find_builtin_method(Type type, const char *name, int64_t hash);
Object *find_singleton(const char *name);
void *find_class_tag(const char *name);

String string_new(const char *text);
StringName name_new(const char *text);
Array array_new(void);
void value_free(Type type, void *value);
void string_free(String *string);
void name_free(StringName *name);

/* A short C string. Longer text is cut. */
typedef struct Text {
    char chars[512];
} Text;

Text text_of_string(const String *string);

/* Returns the text of a String, a StringName or a NodePath, and frees the value. */
Text take_text(Type type, void *value);

Variant variant_new(Type type, const void *value);
void variant_free(Variant *variant);

/* Converts a Variant to `type`. If it cannot, this returns false and leaves `value` alone. */
bool variant_read(const Variant *variant, Type type, void *value);

/* Does what variant_read does, and frees the Variant. */
bool take_value(Variant variant, Type type, void *value);

/* Returns a Variant as a number, or 0, and frees the Variant. */
double take_number(Variant variant);

/* Returns a dictionary's value, or nil. */
Variant dictionary_value(const Variant *dictionary, const char *key);

/* Returns the object that a Variant holds. It is NULL for any other value, and if it was freed. */
Object *variant_object(const Variant *variant);

const Variant *array_item(const Array *array, int64_t index);

/* Makes an object. The caller holds the one reference to a RefCounted. */
Object *object_new(const char *class_name);

/* These take and drop a reference to a RefCounted. They ignore NULL. */
Object *object_retain(Object *object);
void object_release(Object *object);

ObjectId object_id(Object *object);
Object *object_from_id(ObjectId id);

/* Returns whether an object is of a class, such as Node3D_TAG. NULL is of no class. */
bool object_is(Object *object, void *class_tag);

/* Returns a Callable that calls `function` with `user` and the signal's arguments. */
Callable callable_new(GDExtensionCallableCustomCall function, void *user);

/* Emits a signal, and frees its arguments, of which there may be up to three. */
void emit_signal(Object *object, const char *signal, Variant *arguments, int count);

/* Returns a node's path, or the class of any other object. */
Text object_label(Object *object);

/* These write to Godot's log, after the label of `object`, which may be NULL. */
void log_error(Object *object, const char *message);
void log_warning(Object *object, const char *message);

#endif
