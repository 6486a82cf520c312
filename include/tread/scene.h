/* A scene answers one question: what geometry lies in this box? The built-in world is one, and a
 * few lines over any physics engine make another. Tread does all the collision work itself. */
#ifndef TREAD_SCENE_H
#define TREAD_SCENE_H

#include "base.h"

/* Names a body. It is stored in controller states, so a server and its clients must agree on it. */
typedef uint64_t TreadBodyId;

#define TREAD_NO_BODY 0U
#define TREAD_ALL_LAYERS 0xFFFFFFFFU

/* What a body is, as bits. Sensors, water, ladders and gravity are volumes, which are convex and
 * stop no mover. */
typedef enum TreadKind {
    TREAD_KIND_SOLID = 1,
    TREAD_KIND_ONE_WAY = 2,   /* it bears a mover that comes from above, and is nothing to others */
    TREAD_KIND_CHARACTER = 4, /* a TreadCharacter; no TreadBody has this kind */
    TREAD_KIND_SENSOR = 8,    /* it is only reported */
    TREAD_KIND_WATER = 16,
    TREAD_KIND_LADDER = 32,
    TREAD_KIND_GRAVITY = 64,
    TREAD_KIND_LOOSE = 128, /* a solid that forces move. It is pushed, and never crushes */
    TREAD_KIND_CAR = 256    /* from tread_car_body. Cars bump it; to others it is a solid */
} TreadKind;

#define TREAD_VOLUME_KINDS 0x78U

/* Which bodies a query sees. Start from tread_default_filter. */
typedef struct TreadFilter {
    uint32_t mask;      /* a body is seen if its layers share a bit with this... */
    TreadBodyId ignore; /* ...and this is not its id... */
    uint32_t kinds;     /* ...and its TreadKind is among these. A mover senses volumes anyway */
} TreadFilter;

/* Sees every layer, and every kind but volumes. */
TREAD_API TreadFilter tread_default_filter(void);

/* How a loose body is moving, and how forces would move it. All in the world's axes. */
typedef struct TreadRigid {
    TreadVec3 centre;             /* of mass */
    TreadVec3 velocity, spin;     /* m/s of that centre, and rad/s */
    double inverse_mass;          /* 1/kg */
    TreadVec3 inverse_inertia[3]; /* the rows of the tensor, in 1/(kg m²) */
} TreadRigid;

/* What Tread knows about a body, apart from its geometry. Start from tread_default_body. */
typedef struct TreadBody {
    TreadBodyId id;   /* unlike any other body's or character's */
    TreadPose pose;   /* in the world */
    uint32_t layers;  /* one bit for each layer that it is on */
    uint32_t surface; /* the game's own number for the material; contacts and hits return it */
    TreadKind kind;   /* one bit */
    bool has_moved;   /* it came from `last_pose` in this tick, and so it carries and pushes */
    double grip;      /* 0 to 100; multiplies the acceleration of what walks on it. Ice has 0.1 */
    double drag;      /* 0 to 100 per second; adds to the rolling drag of a car on it */
    TreadVec3 flow;   /* m/s along its own axes: a conveyor's belt, or the current in water */
    TreadPose last_pose; /* used only if it has moved */

    /* In a gravity volume the sum of these two takes the place of "down". A length of 1 is the
     * controller's own gravity. */
    TreadVec3 gravity; /* along its own axes */
    double pull;       /* toward its origin, as on a planet */

    TreadRigid rigid; /* only of a loose body or a car */
} TreadBody;

/* A solid without an id, at rest at the origin, on the first layer, with a grip of 1. */
TREAD_API TreadBody tread_default_body(void);

/* A controller's capsule, as others meet it. Casts hit it; movers give way to it softly. */
typedef struct TreadCharacter {
    TreadBodyId id;        /* unlike any other character's or body's */
    uint32_t layers;       /* one bit for each layer that it is on */
    TreadVec3 feet;        /* m: its lowest point */
    TreadVec3 up;          /* length 1 */
    TreadVec3 heading;     /* where it is trying to go, of length 1 or 0; this gives right of way */
    double radius, height; /* m */
} TreadCharacter;

/* A solid shape: the convex hull of some points, scaled, then rounded by a radius. */
typedef struct TreadConvex {
    const float *points;   /* x, y and z of each; borrowed */
    const uint32_t *faces; /* optional: three point indices for each triangle of the hull */
    uint32_t point_count, face_count; /* without faces, the second is 0 */
    TreadVec3 scale;                  /* multiplies the points, but not the radius */
    double radius;                    /* m */
} TreadConvex;

/* Each of these is centred on its origin. A capsule stands along Y; its height includes the caps.
 */
TREAD_API TreadConvex tread_box(TreadVec3 size);
TREAD_API TreadConvex tread_sphere(double radius);
TREAD_API TreadConvex tread_capsule(double radius, double height);

/* The points may lie in any order, inside the hull, or all in one plane. At most 65,536. */
TREAD_API TreadConvex tread_hull(const float *points, uint32_t point_count);

/* The volume, in m³, and the centroid of a shape's hull, leaving out its radius. */
TREAD_API TreadStatus tread_convex_measure(const TreadConvex *convex, double *volume,
                                           TreadVec3 *centre);

/* Receives geometry during one call of TreadScene.gather. */
typedef struct TreadSink TreadSink;

#define TREAD_HOLDS_MOVED 0x80000000U

typedef struct TreadScene {
    /* Gives the sink all geometry that touches `box`, in an order that depends only on what the
     * scene holds, one body after another. A body that has moved counts as being all along its way.
     * It may give more, and need not apply `filter`: the sink drops the excess. Several threads may
     * call this at once, each with its own sink. It must not use the query that is asking. */
    void (*gather)(void *context, const TreadBox *box, const TreadFilter *filter, TreadSink *sink);
    void *context; /* passed to both functions */
    /* Optional, to save searches: the TreadKind bits of all that the scene may hold now, with
     * TREAD_HOLDS_MOVED if any body may have moved in this tick. */
    uint32_t (*holds)(void *context);
} TreadScene;

/* The sink's functions return false when it wants nothing more, and `gather` may then return.
 * Bad geometry becomes the status of the call that asked for it. */

/* Puts the next convex shape or mesh somewhere in its body, as the parts of a compound are. */
TREAD_API bool tread_sink_place(TreadSink *sink, TreadPose pose);

/* For a shape that the scene cannot give. The call that asked fails with TREAD_BAD_GEOMETRY and
 * this message, which must be a constant string. */
TREAD_API bool tread_sink_fail(TreadSink *sink, const char *message);

/* A solid shape or a volume. Nothing is kept of the arguments, here or below. */
TREAD_API bool tread_sink_convex(TreadSink *sink, const TreadBody *body, const TreadConvex *convex);

/* One that the game has published. */
TREAD_API bool tread_sink_character(TreadSink *sink, const TreadCharacter *character);

/* Starts a triangle mesh. `wanted` receives the box to search, in the mesh's own coordinates. */
TREAD_API bool tread_sink_mesh(TreadSink *sink, const TreadBody *body, TreadVec3 scale,
                               TreadBox *wanted);

/* False if the triangles of the mesh last started would only be dropped. */
TREAD_API bool tread_sink_wants_triangles(const TreadSink *sink);

/* Adds to the mesh last started: nine floats a triangle, in its own coordinates, any winding. */
TREAD_API bool tread_sink_triangles(TreadSink *sink, const float *corners, uint32_t count);

#endif
