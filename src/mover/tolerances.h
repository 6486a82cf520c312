/* The mover's tolerances. Each is in metres, unless its comment says otherwise. */
#ifndef TREAD_MOVER_TOLERANCES_H
#define TREAD_MOVER_TOLERANCES_H

/* The capsule stands this far above the ground. It is more than WALL_SKIN, so that the ground is
 * never taken for a wall, and so that a step is found before its riser stops the capsule. */
#define FLOOR_SKIN 1e-3

/* Walls and ceilings are kept this far from the capsule. */
#define WALL_SKIN 5e-4

/* A pose is clear if nothing is more than this far inside the wall skin. Without slop, a capsule
 * that presses on a curved wall would never come to rest. */
#define SLOP 2e-4

/* The rounding error of a position in the triangle cache, which holds floats. */
#define FLOAT_ERROR 2e-5

/* A step lifts a base from walkable ground once it is this deep in the floor skin. The ground
 * itself is less deep, even after rounding. */
#define MIN_STEP_OVERLAP (2 * FLOAT_ERROR)

/* Two normals whose difference is shorter than this are the same but for rounding. It has no unit.
 */
#define SAME_NORMAL 2e-5

/* A step may be this much higher than the step limit, so that one built exactly to the limit is
 * climbed. */
#define STEP_ALLOWANCE 5e-4

/* This is subtracted from the cosine of the slope limit, so that a slope built exactly to the limit
 * is walkable. It adds 0.008 degrees at 45. */
#define SLOPE_ALLOWANCE 1e-4

/* The longest substep, as a fraction of the radius. Up to this length no surface can be crossed,
 * and an internal edge of a flat wall gives a weaker plane than the wall's own, so seams do not
 * snag. */
#define SUBSTEP_PER_RADIUS 0.5

/* Where the ground changes abruptly, substeps are halved down to this fraction of the radius, so
 * that the tick rate does not change the outcome. */
#define FINE_SUBSTEP_PER_RADIUS 0.1

/* A contact deeper than this fraction of the radius is too near the capsule's axis for its normal
 * to be trusted. */
#define TRUSTED_DEPTH_PER_RADIUS 0.75

/* A displacement shorter than this is treated as zero. */
#define MIN_MOVE 1e-9

/* A trial fall lowers the capsule by this much, to find whether anything supports it. */
#define TRIAL_FALL 0.02

/* A step needs this much room on its tread (its top face), behind its edge. With less, the edge is
 * only a seam in a wall. */
#define MIN_TREAD_DEPTH 0.05

/* From one steep edge to the next, a tread must be this deep to count as a stair. Shallower treads
 * are only ledges in a wall, like rows of bricks. */
#define MIN_STAIR_DEPTH 0.07

/* A ray passes an edge or a face by this much, so that rounding cannot put it on the wrong side. */
#define PROBE_CLEARANCE 1e-3

/* A change in the ground's height that slopes do not explain counts as a step from this size up. */
#define MIN_STEP_HEIGHT 0.02

/* A capsule in the air mounts an edge up to this many times roll_depth above its feet. At 1, the
 * slightest fall would decide whether the capsule crosses a gap. */
#define MOUNT_GAIN 1.2

/* A slide goes on while the steep face is within this of the wall skin. */
#define SLIDE_MARGIN 1e-3

/* A face whose normal has less Y than this is a vertical wall, and no slope to slide on. That is 87
 * degrees. */
#define MIN_SLIDE_Y 0.05

/* With `flat_foot`, the search for a ledge's top passes a bevel of up to this fraction of the
 * radius. */
#define BEVEL_PER_RADIUS 0.25

/* In one substep of a ride, moving bodies and the carried capsule each move by at most this
 * fraction of the radius. An overlap is then no deeper than the longest substep, so the direction
 * out of it is certain. */
#define PUSH_PER_RADIUS 0.25

/* A squeeze that would shoot the capsule out more than this many times as fast as the bodies close
 * is a crush. That is a wedge of 7 degrees. The same limit tells a gully from a narrowing passage.
 */
#define MAX_SQUEEZE_GAIN 8.0

/* A crush can end once there is a clear pose within this many times the depth of the overlap. */
#define RELEASE_GAIN 2.0

/* The test of which side of its crusher a body is on looks no farther than this. */
#define MAX_CRUSHER_DISTANCE 32.0

/* A capsule that drops through a one-way platform starts this far beneath the platform's top. */
#define DROP_THROUGH_DEPTH 0.05

/* A ladder is within reach up to this far outside the capsule. */
#define LADDER_REACH 0.1

#endif
