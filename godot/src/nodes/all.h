/* The addon's node classes. Each has a C file and an .api file of its own. */
#ifndef TREAD_GODOT_NODE_CLASSES_H
#define TREAD_GODOT_NODE_CLASSES_H

#include "binding/classes.h"

extern const Class BODY_CLASS, CHARACTER_CLASS, WALKER_CLASS, HOVER_CLASS, CAR_CLASS, XR_BODY_CLASS,
    CAMERA_CLASS, COLLISION_CLASS;

#endif
