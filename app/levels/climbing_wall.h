/* The park's climbing wall, which the XR rig climbs by hand. */
#ifndef TREAD_APP_LEVELS_CLIMBING_WALL_H
#define TREAD_APP_LEVELS_CLIMBING_WALL_H

#include "levels/builder.h"

/* The middle of the wall's face, which looks toward +X, and the wall's height, in m. */
#define CLIMBING_WALL_X (-20.5)
#define CLIMBING_WALL_Z (-1.0)
#define CLIMBING_WALL_HEIGHT 4.5

void build_climbing_wall(Builder *builder);

#endif
