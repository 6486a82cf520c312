/* The function by which Godot loads the addon. */
#include "mirror/space.h"
#include "nodes/all.h"
#include "tunings/tuning.h"

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

/* A class comes after the class that it extends. */
static const Class *const CLASSES[] = {&COLLISION_CLASS, &BODY_CLASS,  &CHARACTER_CLASS,
                                       &WALKER_CLASS,    &CAR_CLASS,   &XR_BODY_CLASS,
                                       &HOVER_CLASS,     &CAMERA_CLASS};

#define CLASS_COUNT (sizeof CLASSES / sizeof(const Class *))

static void initialize(void *user, GDExtensionInitializationLevel level) {
    (void)user;
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        register_tunings();
        for (size_t i = 0; i < CLASS_COUNT; i++) {
            register_class(CLASSES[i]);
        }
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        register_tunings_help();
        for (size_t i = 0; i < CLASS_COUNT; i++) {
            register_help(CLASSES[i]->api->help);
        }
    }
}

static void deinitialize(void *user, GDExtensionInitializationLevel level) {
    (void)user;
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        free_spaces();
        for (size_t i = CLASS_COUNT; i-- > 0;) {
            unregister_class(CLASSES[i]);
        }
        unregister_tunings();
    }
}

EXPORTED GDExtensionBool tread_godot_init(GDExtensionInterfaceGetProcAddress find_function,
                                          GDExtensionClassLibraryPtr library,
                                          GDExtensionInitialization *initialization);

GDExtensionBool tread_godot_init(GDExtensionInterfaceGetProcAddress find_function,
                                 GDExtensionClassLibraryPtr library,
                                 GDExtensionInitialization *initialization) {
    *initialization = (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, NULL,
                                                  initialize, deinitialize};
    return godot_load(find_function, library);
}
