/* Turns a tuning's TreadField table into properties for the inspector, and into a help page. */
#ifndef TREAD_GODOT_INSPECTOR_H
#define TREAD_GODOT_INSPECTOR_H

#include "binding/godot.h"
#include "tunings/kinds.h"

/* Returns BOOL for a switch, INT for a choice or a count, and otherwise FLOAT. */
Type field_type(const TreadField *field);

void register_fields(TuningKind kind);
void register_fields_help(TuningKind kind);

#endif
