/* A world in any of the physics engines, for the program, the tests and the benchmark. It stands
 * where a game's own code would: Tread's adapters only wrap the world that it makes. */
#ifndef TREAD_PHYSICS_H
#define TREAD_PHYSICS_H

#include <tread/engine.h>

#define PHYSICS_COUNT 3

/* "bullet", "box3d" and "jolt". */
TREAD_API const char *physics_name(int index);
TREAD_API bool physics_is_built(const char *name);

typedef struct Physics Physics;

/* NULL if that engine is not built in. */
TREAD_API Physics *physics_open(const char *name, TreadVec3 gravity);
TREAD_API void physics_close(Physics *physics);
TREAD_API TreadEngine *physics_engine(const Physics *physics);

typedef enum Form { FORM_MESH, FORM_HULL, FORM_CAPSULE } Form;

typedef struct Solid {
    Form form;
    const float
        *points; /* of a mesh, three to a triangle; or of a hull, about its centre of mass */
    uint32_t point_count;
    double radius, height; /* of a capsule, which has no friction and never sleeps */
    TreadPose pose;
    double mass;    /* above 0 for a loose body */
    bool is_driven; /* kinematic */
} Solid;

/* Between any two bodies but capsules. */
#define PHYSICS_FRICTION 0.5

/* Copies the shape. TREAD_NO_BODY if the engine refuses it. */
TREAD_API TreadBodyId physics_add(Physics *physics, const Solid *solid);

/* Puts a body somewhere at once. */
TREAD_API void physics_put(Physics *physics, TreadBodyId id, TreadPose pose, TreadVec3 velocity);

/* Makes the next step take a driven body to a pose. */
TREAD_API void physics_drive(Physics *physics, TreadBodyId id, TreadPose pose, double dt);

/* Steps, and then syncs the engine. */
TREAD_API TreadStatus physics_step(Physics *physics, double dt);

#endif
