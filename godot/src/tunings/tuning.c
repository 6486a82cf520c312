#include "tunings/tuning.h"
#include "tunings/inspector.h"

#include <stdio.h>
#include <string.h>

typedef struct Tuning {
    Instance instance;
    TuningKind kind;
    TreadTunings values;
} Tuning;

static ClassApi apis[TUNING_KIND_END];
static Class classes[TUNING_KIND_END];

static void init(void *instance) {
    Tuning *self = instance;
    self->kind = (TuningKind)(self->instance.class - classes);
    self->values = *default_tunings();
}

static const TreadField *field_at(const Tuning *self, int64_t index) {
    size_t count;
    const TreadField *fields = tuning_info(self->kind)->fields(&count);
    if (index < 0 || (uint64_t)index >= count) {
        log_error(self->instance.object, "no field has that index");
        return NULL;
    }
    return &fields[index];
}

static double tuning_get_number(const Tuning *self, int64_t index) {
    const TreadField *field = field_at(self, index);
    return field != NULL ? field_value(&self->values, self->kind, field) : 0;
}

static void tuning_set_number(Tuning *self, int64_t index, double value) {
    const TreadField *field = field_at(self, index);
    if (field == NULL) {
        return;
    }
    if (!(value >= field->min && value <= field->max)) {
        log_error(self->instance.object, field->range_error);
        return;
    }
    memcpy((char *)&self->values + tuning_info(self->kind)->offset + field->offset, &value,
           sizeof value);
    Resource_emit_changed(self->instance.object);
}

static int64_t tuning_get_count(const Tuning *self, int64_t index) {
    return (int64_t)tuning_get_number(self, index);
}

static void tuning_set_count(Tuning *self, int64_t index, int64_t value) {
    tuning_set_number(self, index, (double)value);
}

static bool tuning_get_switch(const Tuning *self, int64_t index) {
    return tuning_get_number(self, index) != 0;
}

static void tuning_set_switch(Tuning *self, int64_t index, bool value) {
    tuning_set_number(self, index, value ? 1 : 0);
}

static void tuning_apply_preset(Tuning *self, String name) {
    const Text text = text_of_string(&name);
    TreadError error;
    if (strcmp(text.chars, "custom") == 0) {
        return;
    }
    if (!tread_tunings_preset(&self->values, text.chars, &error)) {
        log_error(self->instance.object, error.message);
        return;
    }
    Resource_emit_changed(self->instance.object);
    Object_notify_property_list_changed(self->instance.object);
}

static String tuning_get_preset(const Tuning *self) {
    const TuningInfo *info = tuning_info(self->kind);
    for (size_t n = 0; preset_name(self->kind, n) != NULL; n++) {
        TreadTunings preset;
        tread_tunings_preset(&preset, preset_name(self->kind, n), NULL);
        if (memcmp((const char *)&preset + info->offset, (const char *)&self->values + info->offset,
                   info->size) == 0) {
            return string_new(preset_name(self->kind, n));
        }
    }
    return string_new("custom");
}

#include <tuning.api.h>

static const Class BASE_CLASS = {.api = &API};

void register_tunings(void) {
    static const Method NO_METHODS[1];
    static const Property NO_PROPERTIES[1];
    register_class(&BASE_CLASS);
    for (TuningKind kind = WALKER_TUNING; kind < TUNING_KIND_END; kind++) {
        apis[kind] = (ClassApi){tuning_info(kind)->class_name,
                                API.name,
                                NO_METHODS,
                                NO_PROPERTIES,
                                API.signals,
                                API.constants,
                                NULL};
        classes[kind] = (Class){&apis[kind], "Resource", sizeof(Tuning), .init = init};
        register_class(&classes[kind]);
        register_fields(kind);
    }
}

void register_tunings_help(void) {
    register_help(API.help);
    for (TuningKind kind = WALKER_TUNING; kind < TUNING_KIND_END; kind++) {
        register_fields_help(kind);
    }
}

void unregister_tunings(void) {
    for (TuningKind kind = WALKER_TUNING; kind < TUNING_KIND_END; kind++) {
        unregister_class(&classes[kind]);
    }
    unregister_class(&BASE_CLASS);
}

/* In the editor, a change to a tuning updates the warnings of the nodes that use it. */
static void set_watching(Object *node, Object *tuning, bool is_watching) {
    if (tuning == NULL || !Engine_is_editor_hint()) {
        return;
    }
    StringName method = name_new("update_configuration_warnings");
    Callable update;
    godot.variant_get_ptr_constructor(TYPE(CALLABLE), 2)(&update, (const void *[]){&node, &method});
    if (Object_is_connected(tuning, "changed", update) != is_watching) {
        if (is_watching) {
            Object_connect(tuning, "changed", update, 0);
        } else {
            Object_disconnect(tuning, "changed", update);
        }
    }
    value_free(TYPE(CALLABLE), &update);
    name_free(&method);
}

void set_tuning_property(Object *node, Object **property, Object *tuning, TuningKind kind) {
    const Instance *instance = instance_of(tuning);
    /* During a hot reload, a tuning may have no instance yet. */
    const bool fits = instance != NULL ? instance->class == &classes[kind]
                                       : tuning == NULL || Object_is_class(tuning, apis[kind].name);
    if (!fits) {
        Text message;
        snprintf(message.chars, sizeof message.chars, "the tuning must be a %s", apis[kind].name);
        log_error(node, message.chars);
        return;
    }
    Object *old = *property;
    *property = object_retain(tuning);
    set_watching(node, old, false);
    set_watching(node, tuning, true);
    object_release(old);
    Node_update_configuration_warnings(node);
}

const TreadTunings *values_of(Object *tuning) {
    const Tuning *instance = (const Tuning *)instance_of(tuning);
    return instance != NULL ? &instance->values : default_tunings();
}
