/* Every tolerance of the mover, in metres unless it says otherwise. */
#ifndef TREAD_MOVER_TOLERANCES_H
#define TREAD_MOVER_TOLERANCES_H

/* The capsule rests this far above the ground. It is more than WALL_SKIN, so that the ground is
 * never taken for a wall, and so that a step is felt before its riser stops the capsule. */
#define FLOOR_SKIN 1e-3

/* Walls and ceilings are kept this far away. */
#define WALL_SKIN 5e-4

/* A pose is clear if nothing is more than this inside the wall skin. Without such play a capsule
 * pressed on a curved wall would never settle. */
#define PLAY 2e-4

/* Rounding in a patch's floats. */
#define NOISE 2e-5

/* Normals that differ by less than this, as vectors, are the same but for rounding. */
#define SAME_NORMAL 2e-5

/* A step may be this much higher than the limit, so that one built exactly to it is climbed. */
#define STEP_ALLOWANCE 5e-4

/* Taken from the cosine of the slope limit (0.008 degrees at 45), which makes it inclusive. */
#define SLOPE_ALLOWANCE 1e-4

/* The longest stride, as a share of the radius. Up to this length nothing can be crossed, and the
 * plane from an edge inside a flat wall is weaker than the wall's own, so seams do not snag. */
#define STRIDE_PER_RADIUS 0.5

/* A contact deeper than this share of the radius is too near the axis to tell which way is out. */
#define TRUSTED_DEPTH_PER_RADIUS 0.75

/* A move shorter than this is no move. */
#define LEAST_MOVE 1e-9

/* How far the capsule is lowered to see whether anything bears it. */
#define TRIAL_FALL 0.02

/* A step needs this much room behind its rim, or it is only a ledge or a seam in a wall. */
#define LEAST_TREAD 0.05

/* A probe passes a rim or a face by this much, to be sure of which side it is on. */
#define PROBE_CLEARANCE 1e-3

/* A change in the ground's height that slopes do not explain is reported as a step from this size.
 */
#define LEAST_STEP 0.02

/* A flat foot looks past a bevel of up to this share of the radius, for the top of a ledge. */
#define BEVEL_PER_RADIUS 0.25

/* Moving bodies come on by at most this share of the radius at a time, and so does what carries
 * the capsule. Together they are then no deeper than a stride, so the way out is never in doubt. */
#define SHOVE_PER_RADIUS 0.25

/* A squeeze that would shoot the capsule out more than this many times as fast as it closes is a
 * crush. That is a wedge of 7 degrees. */
#define MOST_SQUEEZE_GAIN 8.0

/* A crush ends when there is a clear pose within this many times the depth of the overlap. */
#define RELEASE_GAIN 2.0

/* The line from a crushed body to its crusher is searched this far. */
#define LONGEST_LOOK 32.0

/* A capsule that drops through a one-way body starts this far beneath its top. */
#define DROP_THROUGH 0.05

/* A ladder is within reach from this much farther than the capsule's radius. */
#define LADDER_REACH 0.1

#endif
