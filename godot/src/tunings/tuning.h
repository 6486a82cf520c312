/* Tunings as resources: TreadTuning, and a class that inherits it for each kind of tuning. */
#ifndef TREAD_GODOT_TUNING_H
#define TREAD_GODOT_TUNING_H

#include "binding/classes.h"
#include "tunings/kinds.h"

void register_tunings(void);
void register_tunings_help(void);
void unregister_tunings(void);

/* Sets a node's property that holds a tuning of one kind, or NULL. */
void set_tuning_property(Object *node, Object **property, Object *tuning, TuningKind kind);

/* Returns a tuning resource's values, or the defaults for NULL. Only its own kind is meaningful. */
const TreadTunings *values_of(Object *tuning);

#endif
