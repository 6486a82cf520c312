/* Registers the addon's classes with Godot. generate/class_tables.py writes each ClassApi. */
#ifndef TREAD_GODOT_CLASSES_H
#define TREAD_GODOT_CLASSES_H

#include "binding/godot.h"

#define MAX_ARGUMENTS 3

/* An argument, a result or a property. */
typedef struct Slot {
    const char *name;
    Type type;
    const char *class_name; /* An object's class, or "". */
} Slot;

/* Calls a method. The caller owns the result, unless that is an object. */
typedef void Thunk(void *instance, const void *const *arguments, void *result);

typedef struct Method {
    const char *name;
    Thunk *thunk;
    Slot result;
    size_t result_size; /* 0 for no result. */
    uint32_t argument_count, default_count;
    Slot arguments[MAX_ARGUMENTS];
    const void *defaults[MAX_ARGUMENTS]; /* The values of the last arguments, if left out. */
} Method;

/* A property whose methods are get_NAME and set_NAME, or the heading of a group. */
typedef struct Property {
    Slot slot;
    uint32_t hint;
    const char *hint_text; /* For a group, the prefix that its properties share. */
    uint32_t usage;
    bool has_setter;
} Property;

typedef struct Signal {
    const char *name;
    uint32_t argument_count;
    Slot arguments[MAX_ARGUMENTS];
} Signal;

typedef struct Constant {
    const char *name, *enum_name;
    int64_t value;
} Constant;

/* Each table ends with a row of zeros. */
typedef struct ClassApi {
    const char *name, *parent;
    const Method *methods;
    const Property *properties;
    const Signal *signals;
    const Constant *constants;
    const char *help; /* The class's help page, or NULL. */
} ClassApi;

/* Any of the functions may be NULL. */
typedef struct Class {
    const ClassApi *api;
    const char *native; /* The nearest ancestor that is Godot's own, or NULL if it is abstract. */
    size_t size;        /* Size of an instance, which starts with an Instance. */
    void (*init)(void *self);
    /* Frees what the instance holds. The object may be half destroyed, so leave it alone. */
    void (*destroy)(void *self);
    void (*notify)(void *self, int32_t what);
    void (*warn)(void *self, PackedStringArray *warnings);
} Class;

typedef struct Instance {
    const Class *class;
    Object *object;
} Instance;

void register_class(const Class *class);
void unregister_class(const Class *class);

/* Adds a property whose getter and setter take `index` first, or take no index if it is -1. */
void register_property(const char *class_name, const Property *property, const char *getter,
                       const char *setter, int64_t index);

/* Gives the editor a help page. */
void register_help(const char *xml);

/* Returns the addon's own data for an object, or NULL if the object is not of one of its classes.
 */
Instance *instance_of(Object *object);

/* Sets a property that names a node. A node of another class is an error. */
void set_node_property(void *self, ObjectId *property, Object *node, const char *class_name);

#endif
