#include "binding/classes.h"
#include "binding/containers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Godot hands this back to the callbacks below, which only read it. */
static void *as_user_data(const void *data) {
    void *user;
    memcpy(&user, &data, sizeof user);
    return user;
}

static void call_with_pointers(void *user, void *instance, const void *const *arguments,
                               void *result) {
    const Method *method = user;
    AnyValue value;
    method->thunk(instance, arguments, &value);
    if (method->result_size == 0 || result == NULL) {
        return;
    }
    if (method->result.type == TYPE(OBJECT)) {
        Object *object;
        memcpy(&object, &value, sizeof(Object *));
        if (object_is(object, RefCounted_TAG)) {
            godot.ref_set_object(result, object);
            return;
        }
    } else {
        value_free(method->result.type, result);
    }
    memcpy(result, &value, method->result_size);
}

static bool read_argument(const Variant *given, Type type, AnyValue *value) {
    if (type != TYPE(OBJECT)) {
        return variant_read(given, type, value);
    }
    Object *object = variant_object(given);
    memcpy(value, &object, sizeof(Object *));
    return godot.variant_can_convert_strict(godot.variant_get_type(given), type);
}

static void call_with_variants(void *user, void *instance, const void *const *given, int64_t count,
                               void *result, GDExtensionCallError *error) {
    const Method *method = user;
    const int32_t most = (int32_t)method->argument_count;
    const int32_t fewest = most - (int32_t)method->default_count;
    if (count < fewest || count > most) {
        error->error = count > most ? GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS
                                    : GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS;
        error->expected = count > most ? most : fewest;
        return;
    }
    AnyValue values[MAX_ARGUMENTS];
    const void *arguments[MAX_ARGUMENTS];
    int32_t read = 0;
    while (read < count &&
           read_argument(given[read], method->arguments[read].type, &values[read])) {
        read++;
    }
    if (read < count) {
        *error = (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, read,
                                        (int32_t)method->arguments[read].type};
    } else {
        for (int32_t i = 0; i < most; i++) {
            arguments[i] = i < count ? &values[i] : method->defaults[i - fewest];
        }
        AnyValue value;
        method->thunk(instance, arguments, &value);
        if (method->result_size > 0) {
            *(Variant *)result = variant_new(method->result.type, &value);
            value_free(method->result.type, &value);
        }
        error->error = GDEXTENSION_CALL_OK;
    }
    for (int32_t i = 0; i < read; i++) {
        value_free(method->arguments[i].type, &values[i]);
    }
}

/* The strings to which the GDExtensionPropertyInfo of one registration point. */
typedef struct Descriptions {
    StringName names[MAX_ARGUMENTS + 1], classes[MAX_ARGUMENTS + 1];
    String hints[MAX_ARGUMENTS + 1];
    GDExtensionPropertyInfo items[MAX_ARGUMENTS + 1];
    size_t count;
} Descriptions;

static GDExtensionPropertyInfo *describe(Descriptions *all, Slot slot, const char *hint_text) {
    const size_t i = all->count++;
    all->names[i] = name_new(slot.name);
    all->classes[i] = name_new(slot.class_name);
    all->hints[i] = string_new(hint_text);
    all->items[i] =
        (GDExtensionPropertyInfo){slot.type,          &all->names[i], &all->classes[i],
                                  PROPERTY_HINT_NONE, &all->hints[i], PROPERTY_USAGE_DEFAULT};
    return &all->items[i];
}

static void free_descriptions(Descriptions *all) {
    for (size_t i = 0; i < all->count; i++) {
        name_free(&all->names[i]);
        name_free(&all->classes[i]);
        string_free(&all->hints[i]);
    }
}

static GDExtensionClassMethodArgumentMetadata width_of(Type type) {
    if (type == TYPE(INT)) {
        return GDEXTENSION_METHOD_ARGUMENT_METADATA_INT_IS_INT64;
    }
    return type == TYPE(FLOAT) ? GDEXTENSION_METHOD_ARGUMENT_METADATA_REAL_IS_DOUBLE
                               : GDEXTENSION_METHOD_ARGUMENT_METADATA_NONE;
}

static void register_method(const StringName *class_name, const Method *method) {
    Descriptions all = {.count = 0};
    GDExtensionClassMethodArgumentMetadata widths[MAX_ARGUMENTS];
    for (uint32_t i = 0; i < method->argument_count; i++) {
        describe(&all, method->arguments[i], "");
        widths[i] = width_of(method->arguments[i].type);
    }
    Variant defaults[MAX_ARGUMENTS];
    void *default_pointers[MAX_ARGUMENTS];
    const Slot *optional = method->arguments + method->argument_count - method->default_count;
    for (uint32_t i = 0; i < method->default_count; i++) {
        defaults[i] = variant_new(optional[i].type, method->defaults[i]);
        default_pointers[i] = &defaults[i];
    }
    StringName name = name_new(method->name);
    const GDExtensionClassMethodInfo info = {.name = &name,
                                             .method_userdata = as_user_data(method),
                                             .call_func = call_with_variants,
                                             .ptrcall_func = call_with_pointers,
                                             .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT,
                                             .has_return_value = method->result_size > 0,
                                             .return_value_info =
                                                 describe(&all, method->result, ""),
                                             .return_value_metadata = width_of(method->result.type),
                                             .argument_count = method->argument_count,
                                             .arguments_info = all.items,
                                             .arguments_metadata = widths,
                                             .default_argument_count = method->default_count,
                                             .default_arguments = default_pointers};
    godot.classdb_register_extension_class_method(godot.library, class_name, &info);
    name_free(&name);
    free_descriptions(&all);
}

void register_property(const char *class_name, const Property *property, const char *getter,
                       const char *setter, int64_t index) {
    StringName names[] = {name_new(class_name), name_new(setter), name_new(getter)};
    if (property->usage == PROPERTY_USAGE_GROUP) {
        String heading = string_new(property->slot.name);
        String prefix = string_new(property->hint_text);
        godot.classdb_register_extension_class_property_group(godot.library, &names[0], &heading,
                                                              &prefix);
        string_free(&prefix);
        string_free(&heading);
    } else {
        Descriptions all = {.count = 0};
        GDExtensionPropertyInfo *info = describe(&all, property->slot, property->hint_text);
        info->hint = property->hint;
        info->usage = property->usage;
        godot.classdb_register_extension_class_property_indexed(godot.library, &names[0], info,
                                                                &names[1], &names[2], index);
        free_descriptions(&all);
    }
    for (size_t i = 0; i < COUNT(names); i++) {
        name_free(&names[i]);
    }
}

static void register_members(const ClassApi *api, const StringName *name) {
    for (const Method *method = api->methods; method->name != NULL; method++) {
        register_method(name, method);
    }
    for (const Property *property = api->properties; property->slot.name != NULL; property++) {
        Text getter;
        Text setter;
        snprintf(getter.chars, sizeof getter.chars, "get_%s", property->slot.name);
        snprintf(setter.chars, sizeof setter.chars, "set_%s", property->slot.name);
        register_property(api->name, property, getter.chars,
                          property->has_setter ? setter.chars : "", -1);
    }
    for (const Signal *signal = api->signals; signal->name != NULL; signal++) {
        Descriptions all = {.count = 0};
        for (uint32_t i = 0; i < signal->argument_count; i++) {
            describe(&all, signal->arguments[i], "");
        }
        StringName signal_name = name_new(signal->name);
        godot.classdb_register_extension_class_signal(godot.library, name, &signal_name, all.items,
                                                      signal->argument_count);
        name_free(&signal_name);
        free_descriptions(&all);
    }
    for (const Constant *constant = api->constants; constant->name != NULL; constant++) {
        StringName enum_name = name_new(constant->enum_name);
        StringName constant_name = name_new(constant->name);
        godot.classdb_register_extension_class_integer_constant(
            godot.library, name, &enum_name, &constant_name, constant->value, false);
        name_free(&enum_name);
        name_free(&constant_name);
    }
}

/* A hot reload calls this too, for an object that already exists. */
static void *attach_instance(void *user, void *object) {
    static const GDExtensionInstanceBindingCallbacks NO_CALLBACKS = {0};
    const Class *class = user;
    Instance *instance = allocate(1, class->size);
    *instance = (Instance){class, object};
    godot.object_set_instance_binding(object, godot.library, instance, &NO_CALLBACKS);
    if (class->init != NULL) {
        class->init(instance);
    }
    return instance;
}

static void *create_object(void *user, GDExtensionBool notifies) {
    const Class *class = user;
    StringName native = name_new(class->native);
    StringName name = name_new(class->api->name);
    Object *object = godot.classdb_construct_object2(&native);
    godot.object_set_instance(object, &name, attach_instance(user, object));
    if (notifies) {
        Object_notification(object, Object_NOTIFICATION_POSTINITIALIZE, false);
    }
    name_free(&native);
    name_free(&name);
    return object;
}

static void free_instance(void *user, void *instance) {
    const Class *class = user;
    if (class->destroy != NULL) {
        class->destroy(instance);
    }
    free(instance);
}

static void notify(void *instance, int32_t what, GDExtensionBool is_reversed) {
    (void)is_reversed;
    ((Instance *)instance)->class->notify(instance, what);
}

static void get_warnings(void *instance, const void *const *arguments, void *result) {
    (void)arguments;
    ((Instance *)instance)->class->warn(instance, result);
}

static GDExtensionClassCallVirtual find_virtual(void *user, const void *name, uint32_t hash) {
    (void)hash;
    const Class *class = user;
    StringName wanted = name_new("_get_configuration_warnings");
    /* Godot keeps one copy of each name, so equal names have equal bytes. */
    const bool is_wanted = memcmp(&wanted, name, sizeof wanted) == 0;
    name_free(&wanted);
    return is_wanted && class->warn != NULL ? get_warnings : NULL;
}

void register_class(const Class *class) {
    StringName name = name_new(class->api->name);
    StringName parent = name_new(class->api->parent);
    const bool is_abstract = class->native == NULL;
    const GDExtensionClassCreationInfo4 info = {
        .is_abstract = is_abstract,
        .is_exposed = true,
        .notification_func = class->notify != NULL ? notify : NULL,
        .create_instance_func = is_abstract ? NULL : create_object,
        .free_instance_func = free_instance,
        .recreate_instance_func = attach_instance,
        .get_virtual_func = find_virtual,
        .class_userdata = as_user_data(class)};
    godot.classdb_register_extension_class4(godot.library, &name, &parent, &info);
    register_members(class->api, &name);
    name_free(&name);
    name_free(&parent);
}

void unregister_class(const Class *class) {
    StringName name = name_new(class->api->name);
    godot.classdb_unregister_extension_class(godot.library, &name);
    name_free(&name);
}

void register_help(const char *xml) {
    /* Only the editor has this function. */
    void (*load)(const char *) =
        (void (*)(const char *))godot.find_function("editor_help_load_xml_from_utf8_chars");
    if (load != NULL && xml != NULL) {
        load(xml);
    }
}

Instance *instance_of(Object *object) {
    return object != NULL ? godot.object_get_instance_binding(object, godot.library, NULL) : NULL;
}

void set_node_property(void *self, ObjectId *property, Object *node, const char *class_name) {
    Object *owner = ((Instance *)self)->object;
    if (node != NULL && !object_is(node, find_class_tag(class_name))) {
        Text message;
        snprintf(message.chars, sizeof message.chars, "this property takes only a %s", class_name);
        log_error(owner, message.chars);
        return;
    }
    *property = object_id(node);
    Node_update_configuration_warnings(owner);
}
