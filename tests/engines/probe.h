/* Each engine's test puts a row of shapes in that engine's world, 10 m apart along X. The functions
 * here probe the shapes through the adapter. */
#ifndef TREAD_TESTS_PROBE_H
#define TREAD_TESTS_PROBE_H

#include <cstdio>
#include <cstring>
#include <tread/tread.h>
#include <vector>

struct Expected {
    const char *name;
    double top;       /* Height of the shape's top, in m. Unused if the shape must be refused. */
    double tolerance; /* Allowed error in the height, in m. */
    const char *refusal = nullptr;
};

/* A walker that is dropped on a shape must come to rest on its top, and a ray must hit that top. */
inline bool probe(TreadQuery *query, const Expected &shape, double x) {
    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    const TreadWalkerCommand command{};
    TreadWalker walker;
    TreadHit hit{};
    TreadStatus status =
        tread_cast_ray(query, {x, 8, 0}, {0, -16, 0}, tread_default_filter(), &hit);
    if (shape.refusal != nullptr) {
        return status.code == TREAD_BAD_GEOMETRY &&
               strstr(status.message, shape.refusal) != nullptr;
    }
    status =
        status.code == TREAD_OK
            ? tread_walker_spawn(&walker, &tuning, tread_spawn_at({x, shape.top + 0.5, 0}), query)
            : status;
    for (int tick = 0; tick < 60 && status.code == TREAD_OK; tick++) {
        status = tread_walker_step(&walker, &tuning, &command, query, 1.0 / 60);
    }
    printf("%s: %s; a ray hits at %.4f\n", shape.name, status.message, hit.point.y);
    return status.code == TREAD_OK && walker.mover.ground.touching &&
           walker.mover.ground.body == hit.body &&
           fabs(hit.point.y - shape.top) <= shape.tolerance &&
           fabs(walker.mover.position.y - 0.001 - shape.top) <= shape.tolerance;
}

/* Destroys the engine, and returns the exit status. */
inline int probe_row(TreadEngine *engine, const std::vector<Expected> &row) {
    TreadQuery *query = nullptr;
    int status =
        tread_query_create(tread_engine_scene(engine), nullptr, &query).code == TREAD_OK ? 0 : 1;
    for (size_t i = 0; i < row.size(); i++) {
        if (!probe(query, row[i], 10 * static_cast<double>(i))) {
            printf("FAILED: %s\n", row[i].name);
            status = 1;
        }
    }
    tread_query_destroy(query);
    tread_engine_destroy(engine);
    return status;
}

#endif
