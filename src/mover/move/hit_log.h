/* The places where a move ran into something. The report looks for contacts there once the move is
 * over, since any search during the move could change its rounding. */
#ifndef TREAD_MOVER_MOVE_HIT_LOG_H
#define TREAD_MOVER_MOVE_HIT_LOG_H

#include "base/vec.h"

#include <tread/report.h>

/* Two contacts whose normals have at least this cosine are one surface. That is 15 degrees. */
#define ONE_SURFACE_COSINE 0.966

/* Vectors are local to the move. */
typedef struct LoggedHit {
    Vec3 feet;     /* Where the capsule was stopped. */
    Vec3 velocity; /* The velocity before the hit, in m/s. */
    Vec3 normal;
} LoggedHit;

typedef struct HitLog {
    LoggedHit hits[TREAD_MAX_COLLISIONS];
    unsigned count;
} HitLog;

/* A slide along one surface is logged only where it began. */
static inline void log_hit(HitLog *log, LoggedHit hit) {
    const bool is_known = log->count > 0 && vec_dot(log->hits[log->count - 1].normal, hit.normal) >=
                                                ONE_SURFACE_COSINE;
    if (!is_known && log->count < TREAD_MAX_COLLISIONS) {
        log->hits[log->count++] = hit;
    }
}

#endif
