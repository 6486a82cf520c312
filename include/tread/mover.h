/* The mover: collide and slide for a kinematic capsule. It slides along walls, climbs steps and
 * snaps to the ground, but has no input or gravity of its own. The walker and the XR rig are built
 * on it, and a character controller of your own can be too.
 *
 * In each tick, call tread_mover_ride, tread_mover_move and tread_mover_sense, in that order. In a
 * scene where nothing moves and there are no volumes (triggers), tread_mover_move is enough. */
#ifndef TREAD_MOVER_H
#define TREAD_MOVER_H

#include "private/mover.h"
#include "query.h"
#include "report.h"

/* The capsule's size, and what it can walk on. */
typedef struct TreadMoverTuning {
    double radius;      /* Radius of the capsule, 0.05 to 10, in m. */
    double height;      /* Total height of the capsule, from twice the radius to 50, in m. */
    double step_height; /* Highest step to walk up, in m. It acts as at most height - radius. */
    double max_slope_degrees; /* Slope limit: the steepest walkable ground, 0 to 85, in degrees. */
    bool flat_foot; /* Whether the capsule keeps its height on an edge, as a cylinder would. A round
                     * base sinks there, and slips off. */
} TreadMoverTuning;

/* A controller's contact with a body. Every member is zero if there is no contact. */
typedef struct TreadContact {
    bool touching;    /* Whether there is a contact. */
    uint32_t surface; /* Material id of the touched surface. */
    TreadBodyId body; /* The touched body's id. */
    TreadVec3 normal; /* Unit contact normal in world space, toward the controller. On an edge it is
                       * the normal of the capsule's round base, and not of a face. */
} TreadContact;

/* How moving platforms, conveyor belts and pushing bodies move the capsule, in world space. Only
 * `carrier` may be written. */
typedef struct TreadRide {
    TreadBodyId carrier; /* Id of the moving platform to follow. Each move sets it to the ground
                          * body; set it after the move to hang on to another body. */
    TreadVec3 drift; /* Platform velocity in m/s, or in the air the velocity inherited from it. */
    TreadVec3 shift; /* Displacement by platforms and pushes in the last tick, in m. */
    double turn;     /* Angle that the platform turned about up in the last tick, in rad. */
} TreadRide;

/* An overlap with a volume (a trigger) that the controller is in, or has just left. Passing right
 * through a volume in one tick sets both flags. */
typedef struct TreadVisit {
    TreadBodyId body;           /* The volume's id. */
    TreadKind kind;             /* The volume's type: one bit of TREAD_VOLUME_KINDS. */
    bool has_entered, has_left; /* Whether the overlap began, and ended, in the last tick. */
} TreadVisit;

/* The most volumes that a controller lists at once. */
#define TREAD_MAX_VISITS 8

/* The volumes (triggers) that a controller is in, or has just left. */
typedef struct TreadVolumes {
    uint32_t kinds; /* The TreadKind bits of all the volumes that the controller is in. */
    uint32_t count; /* Number of visits in use. */
    bool has_more;  /* Whether `visits` overflowed. A volume that did not fit is reported as entered
                     * once there is room. */
    TreadVisit visits[TREAD_MAX_VISITS]; /* The overlaps, oldest first. */
} TreadVolumes;

/* A mover's state, in world space. It is plain data: copy it to save it, and copy it back to
 * restore it. Start from tread_default_mover. */
typedef struct TreadMover {
    TreadVec3 position; /* The feet, which are the lowest point of the capsule, in m. */
    TreadVec3 velocity; /* Velocity relative to `ride.drift`, in m/s. A move clips it against
                         * whatever the capsule hits. */
    TreadQuat frame;    /* The rotation that takes +Y to up, and -Z to the facing at yaw 0. */
    TreadFilter filter; /* The capsule's collision filter. */
    TreadBodyId id;    /* The mover's id as a character. With none, it passes through characters. */
    TreadVec3 heading; /* Unit direction of the movement input, or zero. Set it after the move; it
                        * decides who has right of way in a crowd. */

    /* The members from `ground` to `has_stepped` are the last move's results, and are read only. */
    TreadContact ground;   /* The ground contact. `ground.touching` means grounded. */
    TreadContact obstacle; /* The last wall or ceiling that the move ran into. */
    TreadVec3 ground_face; /* Unit normal of the face under the capsule. On a stair's edge it points
                            * straight up, where `ground.normal` leans. */
    TreadVec3 ground_flow; /* Surface velocity of the ground, as on a conveyor belt, in m/s. */
    double ground_grip;    /* The ground's `grip` (friction), or 1 in the air. */
    double step_rise;      /* Height gained on steps, in m; negative going down. Slopes add none. */
    bool is_wedged;   /* Whether the ground is two steep faces with the capsule between them. */
    bool has_stepped; /* Whether the move went up or down a step. */

    TreadRide ride; /* The effect of moving platforms and conveyor belts. */

    /* The members from `is_crushed` to `volumes` are read only. */
    bool is_crushed; /* Whether the capsule is squeezed with no escape. It stays where it is until
                      * the crushing bodies draw back. */
    TreadBodyId crusher;  /* Id of the body that began the crush. */
    TreadVolumes volumes; /* The volumes (triggers) that the last tread_mover_sense found. */
    TreadMoverMemory memory;

    /* You may write the remaining members, which matter among other characters. A walker sets them
     * from its tuning and its command. */
    double wanted_speed; /* Speed that the movement input asks for along `heading`, in m/s. */
    double mass; /* Mass in kg. A heavier character shoves a lighter one, and 0 matches any mass. */
    bool stands_on_characters; /* Whether a head is ground. Otherwise the capsule slides off. */
} TreadMover;

/* Returns a mover at rest at the origin, with +Y up, the default filter and no id. */
TREAD_API TreadMover tread_default_mover(void);

/* Sets the up direction, by turning `frame` about the feet through the smallest angle. `up` may
 * have any length but zero. */
TREAD_API TreadStatus tread_mover_set_up(TreadMover *mover, TreadVec3 up);

/* Teleports the feet to a point, depenetrates the capsule by the shortest displacement, and snaps
 * to any ground within 2 cm. It keeps `velocity`, and clears `ride.drift`. Gives TREAD_NO_ROOM if
 * the capsule does not fit. */
TREAD_API TreadStatus tread_mover_place(TreadMover *mover, const TreadMoverTuning *tuning,
                                        TreadVec3 feet, TreadQuery *query);

/* Lets moving platforms and conveyor belts carry the capsule, and moving bodies push it, through a
 * tick of `dt` seconds. `dt` must be above 0 and at most 1. A push that leaves no room sets
 * `is_crushed`, and is no error. */
TREAD_API TreadStatus tread_mover_ride(TreadMover *mover, const TreadMoverTuning *tuning,
                                       TreadQuery *query, double dt);

/* Collides and slides: moves the capsule by `displacement`, of at most 10 km, as far as the scene
 * allows. `dt` is the tick's length, above 0 and at most 1 s. On the ground, a downward part of the
 * displacement is ignored, and an upward part leaves the ground. In the air, a fall on a steep face
 * becomes a slide, which a change of the horizontal velocity cannot slow. A capsule that starts in
 * an overlap is depenetrated first; if it cannot be, the move sets `is_crushed`. The move that ends
 * a crush only frees the capsule, and ignores `displacement`. */
TREAD_API TreadStatus tread_mover_move(TreadMover *mover, const TreadMoverTuning *tuning,
                                       TreadVec3 displacement, TreadQuery *query, double dt);

/* Does what tread_mover_move does, with the same result, and reports the tick. */
TREAD_API TreadStatus tread_mover_move_and_report(TreadMover *mover, const TreadMoverTuning *tuning,
                                                  TreadVec3 displacement, TreadQuery *query,
                                                  double dt, TreadReport *report);

/* Updates `volumes` with the triggers that the capsule has touched since its feet were at `from`,
 * which is usually its position at the start of the tick. */
TREAD_API TreadStatus tread_mover_sense(TreadMover *mover, const TreadMoverTuning *tuning,
                                        TreadVec3 from, TreadQuery *query);

/* Returns the mover's capsule, on the first collision layer. Pass it to tread_world_publish or
 * tread_engine_publish after each tick, so that other characters collide with it. */
TREAD_API TreadCharacter tread_mover_character(const TreadMover *mover,
                                               const TreadMoverTuning *tuning);

/* Sets `fits` to whether a capsule of this tuning has room at the mover's position. Use it to test
 * for headroom before standing up from a crouch. */
TREAD_API TreadStatus tread_mover_fits(const TreadMover *mover, const TreadMoverTuning *tuning,
                                       TreadQuery *query, bool *fits);

#endif
