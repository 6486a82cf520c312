/* Reads an XR command from Godot's trackers. */
#ifndef TREAD_GODOT_TRACKERS_H
#define TREAD_GODOT_TRACKERS_H

#include <tread/xr.h>

/* Sets the poses of the head and the hands. */
void read_tracked_poses(TreadXrCommand *command);

/* Sets the sticks and the buttons, from the actions of Godot's default OpenXR action map. */
void read_tracked_input(TreadXrCommand *command);

#endif
