/* Water, ladders and gravity: the areas that Tread's controllers act on, and the space's own
 * gravity. */
#ifndef TREAD_GODOT_AREAS_H
#define TREAD_GODOT_AREAS_H

#include "mirror/mirror.h"

/* Gives an Area3D a record, if it has none and needs one. */
void consider_area(Mirror *mirror, Object *area);

/* Brings an area's record up to date. Returns false if the area needs no record any more. */
bool refresh_area(Mirror *mirror, Record *record);

void refresh_gravity(Mirror *mirror);

/* Gives each point gravity that weakens with distance the strength that it has at a point. */
void set_pulls_at(Mirror *mirror, TreadVec3 point);

#endif
