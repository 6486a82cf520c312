/* Bodies, colliders and the scene interface. A scene is the broad phase: it says what geometry lies
 * in a box, and Tread does the narrow phase itself. tread/world.h has a built-in scene, and
 * tread/engine.h makes a scene of a physics engine. */
#ifndef TREAD_SCENE_H
#define TREAD_SCENE_H

#include "base.h"

/* The id of a body or a character. Controller states store ids, so a server and its clients must
 * agree on them. */
typedef uint64_t TreadBodyId;

/* The null body id. */
#define TREAD_NO_BODY 0U

/* The collision mask that matches every layer. */
#define TREAD_ALL_LAYERS 0xFFFFFFFFU

/* The type of a body, as a bit. Sensors, water, ladders and gravity zones are volumes (triggers):
 * they must be convex, and they block no movement. */
typedef enum TreadKind {
    TREAD_KIND_SOLID = 1,     /* A static or kinematic body. */
    TREAD_KIND_ONE_WAY = 2,   /* A one-way platform: solid from above, passable from below and from
                               * the sides. */
    TREAD_KIND_CHARACTER = 4, /* A published TreadCharacter. No TreadBody may have this kind. */
    TREAD_KIND_SENSOR = 8,    /* A trigger volume, whose only effect is to be reported. */
    TREAD_KIND_WATER = 16,    /* A volume in which a character swims. */
    TREAD_KIND_LADDER = 32,   /* A volume in which a character climbs. */
    TREAD_KIND_GRAVITY = 64,  /* A volume that changes a controller's gravity. */
    TREAD_KIND_LOOSE = 128,   /* A dynamic body, which can be pushed and never crushes. */
    TREAD_KIND_CAR = 256 /* A body from tread_car_body. Cars bump it, and other controllers treat it
                          * as kinematic. */
} TreadKind;

/* The TreadKind bits of all the volumes (triggers). */
#define TREAD_VOLUME_KINDS 0x78U

/* A collision filter. A body must pass all three tests to be seen, except that a controller detects
 * volumes whatever `kinds` holds. Start from tread_default_filter. */
typedef struct TreadFilter {
    uint32_t mask;      /* The collision mask, which must share a bit with a body's `layers`. */
    TreadBodyId ignore; /* Id of one body to skip, usually the caller's own, or TREAD_NO_BODY. */
    uint32_t kinds;     /* The TreadKind bits of the bodies to see. */
} TreadFilter;

/* Returns a filter that sees every layer, and every kind of body but volumes. */
TREAD_API TreadFilter tread_default_filter(void);

/* The velocity and the mass properties of a dynamic ("loose") body, in world space. */
typedef struct TreadRigid {
    TreadVec3 centre;             /* Centre of mass, in m. */
    TreadVec3 velocity, spin;     /* Linear velocity in m/s, and angular velocity in rad/s. */
    double inverse_mass;          /* Inverse of the mass, in 1/kg. It must be above 0. */
    TreadVec3 inverse_inertia[3]; /* Rows of the inverse inertia tensor, in 1/(kg m²). */
} TreadRigid;

/* All of a body's properties but its collider. Start from tread_default_body. */
typedef struct TreadBody {
    TreadBodyId id;   /* The body's id, unique among bodies and characters. */
    TreadPose pose;   /* The body's pose in world space. */
    uint32_t layers;  /* The collision layers that the body is on, one bit each. */
    uint32_t surface; /* The game's own material id, which contacts and hits return. */
    TreadKind kind;   /* The body's type: exactly one TreadKind bit. */
    bool has_moved;   /* Whether the body moved in this tick, and so carries and pushes. */
    double grip;      /* Friction, 0 to 100: scales acceleration on the body. Ice has 0.1. */
    double drag;      /* Extra rolling drag for a car on the body, 0 to 100, in 1/s. */
    TreadVec3 flow;   /* Surface velocity of a conveyor belt, or the current in water, in m/s along
                       * the body's local axes. */
    TreadPose last_pose; /* The pose before this tick's move. It is used only if `has_moved`. */

    /* Inside a gravity volume, gravity is the sum of the next two members. Both are in multiples of
     * the controller's own gravity. */
    TreadVec3 gravity; /* Directional gravity, along the body's local axes. */
    double pull;       /* Point gravity toward the body's origin, as on a planet. */

    TreadRigid rigid;  /* Velocity and mass, used only for a dynamic body or a car. */
    bool is_climbable; /* Whether an XR rig's hands can hold the body and climb it. */
} TreadBody;

/* Returns a static solid body with no id, at the origin, on the first layer, with a grip of 1. */
TREAD_API TreadBody tread_default_body(void);

/* A controller's capsule, as it is published to a scene for others to collide with. Casts hit the
 * capsule, and other characters collide with it softly, so they may overlap it a little. */
typedef struct TreadCharacter {
    TreadBodyId id;          /* The character's id, unique among bodies and characters. */
    uint32_t layers;         /* The collision layers that the character is on, one bit each. */
    TreadVec3 feet;          /* Lowest point of the capsule, in m in world space. */
    TreadVec3 up;            /* Unit direction of the capsule's axis. */
    TreadVec3 heading;       /* Unit direction in which the character is trying to move, or zero. It
                              * decides who has right of way in a crowd. */
    double radius, height;   /* Radius and total height of the capsule, in m. */
    uint32_t ignored_layers; /* The layers whose characters this character passes through, and so
                                does not push aside. */
    TreadBodyId ignored_id;  /* Id of one more such character, or TREAD_NO_BODY. */
    TreadVec3 velocity;      /* Velocity in world space, with any platform's, in m/s. */
    double wanted_speed;     /* Speed at which the character is trying to move, in m/s. */
    double mass; /* Mass in kg, by which it shoves lighter characters, or 0 to match any other. */
    TreadBodyId standing_on; /* Id of the ground, if the character may stand on characters. */
} TreadCharacter;

/* A convex collider: the convex hull of some points, scaled, and then rounded by a radius. It is
 * solid inside. */
typedef struct TreadConvex {
    const float *points;   /* The x, y and z of each point, in m. The array is borrowed. */
    const uint32_t *faces; /* Three point indices for each triangle of the hull, or NULL. */
    uint32_t point_count, face_count; /* Number of points, and of triangles (0 without `faces`). */
    TreadVec3 scale; /* Non-negative scale of the points. It does not affect the radius. */
    double radius;   /* Distance by which the hull is inflated, 0 to 1,000, in m. */
} TreadConvex;

/* These return a box, a sphere and a capsule, each centred on its origin. A box's `size` is its
 * full extent. A capsule's axis is Y, and its height includes both caps. Sizes are in m, and are
 * checked when the shape is used. */
TREAD_API TreadConvex tread_box(TreadVec3 size);
TREAD_API TreadConvex tread_sphere(double radius);
TREAD_API TreadConvex tread_capsule(double radius, double height);

/* Returns the convex hull of 1 to 65,536 points, which it borrows. The points may be in any order,
 * inside the hull, or all in one plane. */
TREAD_API TreadConvex tread_hull(const float *points, uint32_t point_count);

/* Computes the volume, in m³, and the centroid of a shape's hull. The shape's radius is left out,
 * so a sphere or a capsule has no volume. */
TREAD_API TreadStatus tread_convex_measure(const TreadConvex *convex, double *volume,
                                           TreadVec3 *centre);

/* The collector to which a scene passes its geometry, valid during one call of TreadScene.gather.
 * The `tread_sink` functions return false when the sink wants nothing more, and `gather` may then
 * return. Bad geometry fails the step or the cast that asked for it. */
typedef struct TreadSink TreadSink;

/* The bit by which TreadScene.holds says that a body may have moved in this tick. */
#define TREAD_HOLDS_MOVED 0x80000000U

/* The interface through which Tread reads a game's collision geometry. */
typedef struct TreadScene {
    /* Passes the sink all geometry that touches `box`, one body after another, in an order that
     * depends only on the scene's contents. A body that has moved occupies its whole path from
     * `last_pose`. The function may pass more, and need not apply `filter`, since the sink drops
     * the excess. Several threads may call it at once, each with its own sink. It must not use the
     * query that is asking. */
    void (*gather)(void *context, const TreadBox *box, const TreadFilter *filter, TreadSink *sink);
    void *context; /* User data, passed to both functions. */
    /* Returns the TreadKind bits of every body that the scene may hold now, with TREAD_HOLDS_MOVED
     * if any body may have moved in this tick. It lets a step skip searches, and may be NULL. */
    uint32_t (*holds)(void *context);
} TreadScene;

/* Sets the pose of the next convex shape or mesh relative to its body, as for a child of a compound
 * collider. */
TREAD_API bool tread_sink_place(TreadSink *sink, TreadPose pose);

/* Reports a shape that the scene cannot convert. The step or the cast that asked fails with
 * TREAD_BAD_GEOMETRY and this message, which must be a constant string. */
TREAD_API bool tread_sink_fail(TreadSink *sink, const char *message);

/* Passes the sink a convex collider or a volume. The sink keeps no pointer to the body or the
 * shape. */
TREAD_API bool tread_sink_convex(TreadSink *sink, const TreadBody *body, const TreadConvex *convex);

/* Passes the sink a character that the game has published. */
TREAD_API bool tread_sink_character(TreadSink *sink, const TreadCharacter *character);

/* Starts a triangle mesh collider, whose triangles then go to tread_sink_triangles. `wanted`
 * receives the box to search, in the mesh's local space. */
TREAD_API bool tread_sink_mesh(TreadSink *sink, const TreadBody *body, TreadVec3 scale,
                               TreadBox *wanted);

/* Returns false if the sink would drop the triangles of the mesh last started, so that the scene
 * can skip searching that mesh. */
TREAD_API bool tread_sink_wants_triangles(const TreadSink *sink);

/* Adds `count` triangles to the mesh last started. Each is nine floats, in the mesh's local space,
 * with either winding. The sink keeps no pointer to the array. */
TREAD_API bool tread_sink_triangles(TreadSink *sink, const float *corners, uint32_t count);

#endif
