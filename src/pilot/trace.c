#include "pilot/trace.h"
#include "collide/body.h"
#include "collide/gather.h"

#include <string.h>

/* A car has left its trace if it is this many of its widths away. Sections cut the corners of a
 * curve, so the car is never exactly on one. */
#define MAX_DEVIATION_WIDTHS 0.5

/* A section's box reaches this many car lengths beyond the car on every side. It holds the ground,
 * the rollout's extra width, the corners' swing, and the obstacle that ended the rollout. */
#define MARGIN_LENGTHS 0.3

/* Where a section is longer than this, in m, or has more triangles than this, it is not hashed, and
 * always counts as changed.
 */
#define MAX_SECTION_LENGTH 1000.0
#define MAX_SECTION_TRIANGLES 8192U
#define NO_HASH 0U

/* An odd number with well-mixed bits: 2^32 over the golden ratio. */
#define HASH_MULTIPLIER 0x9E3779B1U

static uint32_t mix(uint32_t hash, float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    hash = (hash ^ bits) * HASH_MULTIPLIER;
    return hash ^ hash >> 15U;
}

/* The triangles' hashes are added, so that their order does not matter. */
static uint32_t hash_triangles(const TriangleCache *cache) {
    uint32_t sum = NO_HASH + 1;
    for (uint32_t i = 0; i < cache->count; i++) {
        const ShapeInfo *shape = cache_shape(cache, i);
        uint32_t hash = mix(mix(0, shape->grip), shape->drag);
        for (Column column = COLUMN_A; column <= COLUMN_RADIUS; column++) {
            hash = mix(hash, *cache_value(cache, column, i));
        }
        sum += hash;
    }
    return sum;
}

/* Returns an upright box along a section, with room for the car at any point of it. */
static Region section_region(const DriverContext *context, Vec3 from, Vec3 to) {
    const TreadCar *car = context->car;
    const TreadCarTuning *tuning = context->tuning;
    const Vec3 chord = vec_sub(to, from);
    const Vec3 level_chord = path_horizontal(&context->path, chord);
    Axes axes = context->path.axes;
    if (!vec_is_zero(level_chord)) {
        const Vec3 along = axes_to_parent(&axes, vec_normalize(level_chord));
        axes = (Axes){vec_cross(axes.y, along), axes.y, along, false};
    }
    const TreadBox path = box_between(vec_all(0), axes_to_local(&axes, chord));
    const TreadBox box = {
        vec_sub(path.min, vec(tuning->width / 2, 0, tuning->length / 2)),
        vec_add(path.max, vec(tuning->width / 2, tuning->height, tuning->length / 2))};
    const uint32_t kinds = car->filter.kinds & SOLID_KINDS & ~(uint32_t)TREAD_KIND_CAR;
    return (Region){.origin = from,
                    .axes = axes,
                    .box = box_expanded(box, MARGIN_LENGTHS * tuning->length),
                    .filter = own_filter(&car->filter, car->id, TREAD_KIND_CAR, kinds),
                    .budget = MAX_SECTION_TRIANGLES};
}

static Vec3 chord_of(const TreadTrace *trace, uint32_t section) {
    return vec_sub(trace->marks[section + 1].position, trace->marks[section].position);
}

/* Hashes the triangles beside the section from one mark to the next. */
static TreadStatus hash_section(const DriverContext *context, const TreadTrace *trace,
                                uint32_t section, uint32_t *hash) {
    *hash = NO_HASH;
    if (!(vec_length(chord_of(trace, section)) <= MAX_SECTION_LENGTH)) {
        return success();
    }
    const Region region =
        section_region(context, trace->marks[section].position, trace->marks[section + 1].position);
    const TreadStatus status = gather_region(context->query, &region);
    if (status.code == TREAD_OK) {
        *hash = hash_triangles(&context->query->cache);
    }
    return status.code == TREAD_LIMIT ? success() : status;
}

TreadStatus tr_seal_trace(const DriverContext *context, TreadTrace *trace) {
    for (uint32_t i = 0; i + 1 < trace->count; i++) {
        TRY(hash_section(context, trace, i, &trace->marks[i].hash));
    }
    return success();
}

/* Returns how far the car is along the first section, as a fraction that may be out of 0 to 1. */
static double fraction_driven(const DriverContext *context, const TreadTrace *trace) {
    const Vec3 chord = chord_of(trace, 0);
    const Vec3 offset = vec_sub(context->car->position, trace->marks[0].position);
    return vec_is_zero(chord) ? 1 : vec_dot(offset, chord) / vec_length2(chord);
}

TreadStatus tr_follow_trace(const DriverContext *context, double distance, TreadTrace *trace) {
    while (trace->count >= 2 && fraction_driven(context, trace) >= 1) {
        memmove(trace->marks, trace->marks + 1, --trace->count * sizeof *trace->marks);
    }
    double ahead = 0;
    Vec3 nearest;
    if (trace->count < 2 || !tr_point_on_trace(context, trace, &ahead, &nearest) ||
        !(vec_length(vec_sub(context->car->position, nearest)) <=
          MAX_DEVIATION_WIDTHS * context->tuning->width)) {
        trace->count = 0;
    }
    for (uint32_t i = 0; i + 1 < trace->count && ahead < distance; i++) {
        uint32_t hash = NO_HASH;
        ahead +=
            vec_length(chord_of(trace, i)) * (i == 0 ? 1 - fraction_driven(context, trace) : 1);
        TRY(hash_section(context, trace, i, &hash));
        trace->count = hash == trace->marks[i].hash && hash != NO_HASH ? trace->count : 0;
    }
    return success();
}

bool tr_point_on_trace(const DriverContext *context, const TreadTrace *trace, double *distance,
                       Vec3 *point) {
    double left =
        *distance + max_d(fraction_driven(context, trace), 0) * vec_length(chord_of(trace, 0));
    for (uint32_t i = 0; i + 1 < trace->count; i++) {
        const double length = vec_length(chord_of(trace, i));
        if (left < length) {
            *point = vec_add_scaled(trace->marks[i].position, chord_of(trace, i), left / length);
            return true;
        }
        left -= length;
    }
    *distance -= left;
    return false;
}
