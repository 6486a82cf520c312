/* A mirror is a TreadWorld that copies the part of one Godot physics space that is near Tread's
 * nodes. It keeps a record of each body, area and Tread node that it knows. */
#ifndef TREAD_GODOT_MIRROR_H
#define TREAD_GODOT_MIRROR_H

#include "mirror/finder.h"
#include "mirror/shapes.h"

/* Godot's default gravity in m/s², to which every tuning's `gravity` is relative. */
#define STANDARD_GRAVITY ((double)9.8F)

/* Records have ids from this one up. */
#define FIRST_RECORD_ID 2

typedef enum Source {
    SOURCE_NODE,   /* A PhysicsBody3D. */
    SOURCE_CSG,    /* The body of a root CSGShape3D. */
    SOURCE_GRID,   /* One octant of a GridMap. */
    SOURCE_SERVER, /* A body that a game made through PhysicsServer3D. */
    SOURCE_AREA,   /* An Area3D with water, a ladder or gravity. */
    SOURCE_TREAD   /* A kinematic Tread node, which publishes itself. */
} Source;

/* One of a body's shapes. */
typedef struct Part {
    Shape *shape;
    Transform3D transform;
    int64_t owner; /* The shape owner in the body's node, or -1 if it has none. */
    bool is_disabled;
} Part;

/* A body with which a record's body does not collide. */
typedef struct Exception {
    Rid rid;
    ObjectId node;
} Exception;

typedef struct Record {
    Rid rid;
    ObjectId node; /* The object that Godot reports as the collider, or 0. */
    Source source;
    bool is_awake;    /* Whether the record is kept up to date, and not looked for. */
    bool is_pinned;   /* Whether it stays awake with nobody near. */
    bool is_in_world; /* Whether the world holds its body or its character. */
    bool is_unwanted; /* Whether nobody was near when it was last considered for forgetting. */
    bool is_lively, is_static, has_mesh;
    uint64_t woken_tick, refreshed_tick;
    uint64_t changed_tick; /* The last tick in which it moved or changed its shapes. */
    size_t wanted_by;      /* The place, in the list of nodes, of the last that was found near. */
    uint32_t refreshes;    /* The number of refreshes since it woke. */

    const char *last_error;

    Transform3D transform;
    Affine stretch; /* The transform's scale, which is baked into the shapes. */
    Part *parts;
    size_t part_count, next_part; /* A body with many parts checks them in turns. */
    uint64_t parts_hash;
    TreadBox local_bounds;

    TreadBody body;           /* Its `id` is the record's, whatever the source. */
    TreadCharacter character; /* Used in place of `body` if it has an id. */

    Exception *exceptions;
    size_t exception_count;
    uint64_t exceptions_tick; /* The next tick in which the exceptions may be read. */

    uint32_t area_mask; /* The layers on which an area acts. */
    double pull;        /* An area's point gravity at `pull_radius`. */
    double pull_radius; /* The distance beyond which that pull weakens, or 0 if it never does. */
    TreadPose rewound;  /* The pose at the last rewind. */
    uint64_t rewind;    /* The number of the rewind at which `rewound` was taken. */
} Record;

typedef struct Mirror {
    TreadWorld *world;
    Finder finder;
    Map shapes, by_rid, by_id;
    List awake;  /* Records that are up to date. */
    List lively; /* The awake records that are refreshed in the next tick. The others take turns. */
    size_t turn; /* The place in `awake` of the last record that had its turn. */
    List sleeping;  /* Records with meshes, which are kept since they are slow to build. */
    List areas;     /* The awake records that are areas. */
    List excepting; /* The records that have exceptions. */
    /* The finder leaves out the bodies that were awake when it was last told of them. */
    bool has_woken;  /* Whether a body has woken since then. */
    bool has_let_go; /* Whether a body has left `awake` since then. */
    size_t repeats;  /* The number of hits since then, which telling it would have saved. */
    uint64_t tick;
    double tick_seconds;
    TreadVec3 gravity;         /* The space's own gravity, in m/s². */
    uint32_t character_layers; /* Every layer on which a character is published in this tick. */
    bool is_crowded;           /* Whether there are so many nodes that they take turns. */
    uint64_t rewinds;
    bool is_rewound; /* Whether this tick starts from the poses of the last rewind. */
} Mirror;

void mirror_init(Mirror *mirror, Rid space);
void mirror_free(Mirror *mirror);

/* Adds an awake record. Its id depends only on the low 52 bits of `hash` and on `rank`, below 256,
 * unless that id is taken. A higher rank gives a higher id. */
Record *record_add(Mirror *mirror, Rid rid, Object *node, Source source, uint64_t hash,
                   uint32_t rank);
void record_remove(Mirror *mirror, Record *record);
void record_wake(Mirror *mirror, Record *record);
void record_enliven(Mirror *mirror, Record *record);
void record_sleep(Mirror *mirror, Record *record);

/* Takes a record's body or character out of the world. */
void record_withdraw(Mirror *mirror, Record *record);
void release_parts(Mirror *mirror, Part *parts, size_t count);

/* Returns a hash that is the same on every machine that runs the same scene. */
uint64_t hash_of_path(Object *node);

/* Returns the collider that a contact's id names, or NULL. */
Object *mirror_object(const Mirror *mirror, TreadBodyId id);

/* Returns the acceleration, in m/s², of which an area's gravity is given as a multiple. */
double mirror_unit_gravity(const Mirror *mirror);

#endif
