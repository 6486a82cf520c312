#include "binding/godot.h"

#include <stdio.h>

Godot godot;

bool godot_load(GDExtensionInterfaceGetProcAddress find_function,
                GDExtensionClassLibraryPtr library) {
    bool has_all = true;
    godot.find_function = find_function;
    godot.library = library;
#define LOAD_FUNCTION(Type, name)                                                                  \
    godot.name = (GDExtensionInterface##Type)(void (*)(void))find_function(#name);                 \
    has_all = has_all && godot.name != NULL;
    GODOT_FUNCTIONS(LOAD_FUNCTION)
    return has_all;
}

GDExtensionMethodBindPtr find_method(const char *class_name, const char *name, int64_t hash) {
    StringName owner = name_new(class_name);
    StringName method = name_new(name);
    GDExtensionMethodBindPtr found = godot.classdb_get_method_bind(&owner, &method, hash);
    name_free(&owner);
    name_free(&method);
    return found;
}

GDExtensionPtrBuiltInMethod find_builtin_method(Type type, const char *name, int64_t hash) {
    StringName method = name_new(name);
    const GDExtensionPtrBuiltInMethod found =
        godot.variant_get_ptr_builtin_method(type, &method, hash);
    name_free(&method);
    return found;
}

static void *look_up(void *(*function)(const void *name), const char *text) {
    StringName name = name_new(text);
    void *found = function(&name);
    name_free(&name);
    return found;
}

Object *find_singleton(const char *name) { return look_up(godot.global_get_singleton, name); }

void *find_class_tag(const char *name) { return look_up(godot.classdb_get_class_tag, name); }

String string_new(const char *text) {
    String string;
    godot.string_new_with_utf8_chars(&string, text);
    return string;
}

StringName name_new(const char *text) {
    StringName name;
    godot.string_name_new_with_utf8_chars(&name, text);
    return name;
}

Array array_new(void) {
    Array array;
    godot.variant_get_ptr_constructor(TYPE(ARRAY), 0)(&array, NULL);
    return array;
}

void value_free(Type type, void *value) {
    const GDExtensionPtrDestructor destroy = godot.variant_get_ptr_destructor(type);
    if (destroy != NULL) {
        destroy(value);
    }
}

void string_free(String *string) { value_free(TYPE(STRING), string); }

void name_free(StringName *name) { value_free(TYPE(STRING_NAME), name); }

Text text_of_string(const String *string) {
    Text text = {{0}};
    godot.string_to_utf8_chars(string, text.chars, sizeof text.chars - 1);
    return text;
}

Text take_text(Type type, void *value) {
    String string = {0};
    take_value(variant_new(type, value), TYPE(STRING), &string);
    value_free(type, value);
    const Text text = text_of_string(&string);
    string_free(&string);
    return text;
}

/* Godot's conversions only read their source, but do not declare it const. */
static void *as_source(const void *value) {
    const union {
        const void *given;
        void *wanted;
    } pointer = {value};
    return pointer.wanted;
}

Variant variant_new(Type type, const void *value) {
    Variant variant;
    godot.get_variant_from_type_constructor(type)(&variant, as_source(value));
    return variant;
}

void variant_free(Variant *variant) { godot.variant_destroy(variant); }

bool variant_read(const Variant *variant, Type type, void *value) {
    const Type held = godot.variant_get_type(variant);
    const bool fits = held != TYPE(NIL) && godot.variant_can_convert_strict(held, type);
    if (fits) {
        godot.get_variant_to_type_constructor(type)(value, as_source(variant));
    }
    return fits;
}

bool take_value(Variant variant, Type type, void *value) {
    const bool fits = variant_read(&variant, type, value);
    variant_free(&variant);
    return fits;
}

double take_number(Variant variant) {
    double number = 0;
    take_value(variant, TYPE(FLOAT), &number);
    return number;
}

Variant dictionary_value(const Variant *dictionary, const char *key) {
    String text = string_new(key);
    Variant name = variant_new(TYPE(STRING), &text);
    Variant value = {0};
    GDExtensionBool is_valid = false;
    if (godot.variant_get_type(dictionary) == TYPE(DICTIONARY)) {
        godot.variant_get_keyed(dictionary, &name, &value, &is_valid);
    }
    variant_free(&name);
    string_free(&text);
    return value;
}

Object *variant_object(const Variant *variant) {
    return godot.variant_get_type(variant) == TYPE(OBJECT)
               ? object_from_id(godot.variant_get_object_instance_id(variant))
               : NULL;
}

const Variant *array_item(const Array *array, int64_t index) {
    return godot.array_operator_index_const(array, index);
}

Object *object_new(const char *class_name) {
    Object *object = look_up(godot.classdb_construct_object2, class_name);
    Object_notification(object, Object_NOTIFICATION_POSTINITIALIZE, false);
    if (object_is(object, RefCounted_TAG)) {
        RefCounted_init_ref(object);
    }
    return object;
}

Object *object_retain(Object *object) {
    if (object != NULL) {
        RefCounted_reference(object);
    }
    return object;
}

void object_release(Object *object) {
    if (object != NULL && RefCounted_unreference(object)) {
        godot.object_destroy(object);
    }
}

ObjectId object_id(Object *object) {
    return object != NULL ? godot.object_get_instance_id(object) : 0;
}

Object *object_from_id(ObjectId id) {
    return id != 0 ? godot.object_get_instance_from_id(id) : NULL;
}

bool object_is(Object *object, void *class_tag) {
    return object != NULL && class_tag != NULL && godot.object_cast_to(object, class_tag) != NULL;
}

Callable callable_new(GDExtensionCallableCustomCall function, void *user) {
    Callable callable;
    godot.callable_custom_create2(
        &callable, &(GDExtensionCallableCustomInfo2){
                       .callable_userdata = user, .token = godot.library, .call_func = function});
    return callable;
}

void emit_signal(Object *object, const char *signal, Variant *arguments, int count) {
    StringName name = name_new(signal);
    Variant first = variant_new(TYPE(STRING_NAME), &name);
    const Variant *all[4] = {&first};
    for (int i = 0; i < count; i++) {
        all[i + 1] = &arguments[i];
    }
    Object_emit_signal(object, all, count + 1);
    for (int i = 0; i < count; i++) {
        variant_free(&arguments[i]);
    }
    variant_free(&first);
    name_free(&name);
}

Text object_label(Object *object) {
    if (object == NULL) {
        return (Text){"Tread"};
    }
    if (object_is(object, Node_TAG) && Node_is_inside_tree(object)) {
        NodePath path = Node_get_path(object);
        return take_text(TYPE(NODE_PATH), &path);
    }
    String class_name = Object_get_class(object);
    return take_text(TYPE(STRING), &class_name);
}

static void write_log(GDExtensionInterfacePrintError print, Object *object, const char *message) {
    char line[2 * sizeof(Text) + 2];
    const Text label = object_label(object);
    snprintf(line, sizeof line, "%s: %s", label.chars, message);
    print(line, "Tread", "addons/tread", 0, false);
}

void log_error(Object *object, const char *message) {
    write_log(godot.print_error, object, message);
}

void log_warning(Object *object, const char *message) {
    write_log(godot.print_warning, object, message);
}
