/* The circuit is built by sampling its centre line, and extruding a cross-section along the
 * samples. */
#include "levels/circuit.h"
#include "levels/builder.h"

#include <stdio.h>
#include <tread/vector.h>

/* Sizes at full scale, in m. The first four are the distances from the centre line to the outside
 * of the road, the rumble strip, the grass and the barrier. */
#define ROAD 6.0
#define STRIP 7.0
#define VERGE 10.0
#define BARRIER 10.6
#define BARRIER_HEIGHT 1.1
#define RAMP 3.6
#define SAMPLE_SPACING 4.0
#define FIELD 400.0

/* The height of the unbanked road, in m. It keeps the field from showing through the road. */
#define ROAD_HEIGHT 0.3

/* A car that is shorter than SMALL_CAR, in m, gets the circuit at SMALL_SCALE. */
#define SMALL_CAR 2.5
#define SMALL_SCALE 0.4

#define MAX_SAMPLES 256

/* A car that sticks to its road gets a loop on the jump's straight, and a bend with this banking.
 * The loop is entered on the right half of the road and left on the left half. Sizes are in m. */
#define WALL_RIDE_DEGREES 55.0
#define LOOP_START 88.0
#define LOOP_RADIUS 10.0
#define LOOP_WIDTH 8.0
#define LOOP_OFFSET 4.1
#define LOOP_SEGMENTS 48

/* The route leaves the centre line this far before the loop, and is back this far after it, in m.
 */
#define LOOP_APPROACH 32.0

enum { TARMAC = 0x4A4F59, GRASS = 0x6FAE5C, MEADOW = 0x5E9850, WHITE = 0xF2F2EE, BLACK = 0x1E2228 };

typedef struct Section {
    double length;       /* A straight's length or a bend's radius, in m. */
    double turn_degrees; /* The bend's angle, positive to the left, or 0 for a straight. */
    double bank_degrees; /* The banking at the middle of the bend. */
} Section;

/* The track starts at the origin heading toward -Z, and these sections bring it back there. */
static const Section SECTIONS[] = {{70, 0, 0},   {45, 180, 18}, {130, 0, 0},
                                   {16, 180, 0}, {20, 0, 0},    {14, -180, 0},
                                   {30, 0, 0},   {15, 180, 10}, {70, 0, 0}};

/* The jump stands on section JUMP_SECTION, JUMP_START metres from that section's start. */
#define JUMP_SECTION 2
#define WALL_RIDE_SECTION 1
#define JUMP_START 14.0

/* Heights of the jump before scaling, in m. A small car is slower, and needs a steeper ramp to
 * fly. */
#define JUMP_HEIGHT 2.0
#define SMALL_JUMP_HEIGHT 3.5

typedef struct TrackSample {
    TreadVec3 centre; /* The point of the centre line, at y = 0. */
    double yaw_degrees;
    double bank_slope; /* The rise for each metre to the right. */
    bool is_bend;
    size_t section;
} TrackSample;

typedef struct Circuit {
    Builder builder;
    double scale;
    bool has_stunts;
    TrackSample samples[MAX_SAMPLES];
    int count;
    TrackSample jump;
} Circuit;

static TreadVec3 direction_of(double yaw_degrees) {
    return tread_vec3(-sin(yaw_degrees * TREAD_DEGREES), 0, -cos(yaw_degrees * TREAD_DEGREES));
}

static void sample_section(Circuit *circuit, TrackSample *here, Section section) {
    const double angle = fabs(section.turn_degrees) * TREAD_DEGREES;
    const int sample_count = (int)ceil(angle > 0 ? fmax(section.length * angle / SAMPLE_SPACING, 18)
                                                 : section.length / SAMPLE_SPACING);
    const double turn = section.turn_degrees / sample_count;
    const double chord = angle > 0 ? 2 * section.length * sin(angle / sample_count / 2)
                                   : section.length / sample_count;
    for (int i = 0; i < sample_count; i++) {
        const double easing = sin(TREAD_PI * i / sample_count);
        here->bank_slope =
            copysign(tan(section.bank_degrees * TREAD_DEGREES), turn) * easing * easing;
        here->is_bend = angle > 0;
        circuit->samples[circuit->count++] = *here;
        here->centre =
            tread_add(here->centre, tread_scale(direction_of(here->yaw_degrees + turn / 2), chord));
        here->yaw_degrees += turn;
    }
}

/* Returns a point of the cross-section at a sample. Banking pivots about the road's inner edge. */
static TreadVec3 point_of(Circuit *circuit, int index, double right, double up) {
    const TrackSample *at = &circuit->samples[index % circuit->count];
    const double bank =
        fabs(at->bank_slope) * STRIP + at->bank_slope * fmin(fmax(right, -STRIP), VERGE);
    build_at(&circuit->builder, at->centre.x * circuit->scale, at->centre.z * circuit->scale,
             at->yaw_degrees);
    return build_point(&circuit->builder, right * circuit->scale,
                       (up < 0 ? 0 : ROAD_HEIGHT + bank + up) * circuit->scale, 0);
}

/* One strip of the cross-section, between two (right, up) pairs. An up of -1 means the field's
 * height. */
typedef struct Band {
    const char *name;
    double from[2], to[2];
    uint32_t color, bend_color; /* In bends, every other quad has `bend_color`. */
} Band;

static const Band BANDS[] = {
    {"road", {0, 0}, {ROAD - 0.25, 0}, TARMAC, TARMAC},
    {"line", {ROAD - 0.25, 0}, {ROAD, 0}, WHITE, WHITE},
    {"strip", {ROAD, 0}, {STRIP, 0}, 0xB9BDC4, RED},
    {"verge-rough", {STRIP, 0}, {VERGE, 0}, GRASS, GRASS},
    {"barrier", {VERGE, 0}, {VERGE, BARRIER_HEIGHT}, WALL, BLUE},
    {"barrier", {VERGE, BARRIER_HEIGHT}, {BARRIER, BARRIER_HEIGHT}, WALL, BLUE},
    {"barrier", {BARRIER, BARRIER_HEIGHT}, {BARRIER, -1}, WALL, WALL}};

static void extrude_band(Circuit *circuit, const Band *band, double side) {
    TreadVec3 quads[MAX_SAMPLES][4];
    uint32_t colors[MAX_SAMPLES];
    for (int i = 0; i < circuit->count; i++) {
        for (int k = 0; k < 4; k++) {
            const double *edge = k == 0 || k == 3 ? band->from : band->to;
            quads[i][k] = point_of(circuit, i + (k >= 2), side * edge[0], edge[1]);
        }
        colors[i] = circuit->samples[i].is_bend && i % 2 == 0 ? band->bend_color : band->color;
    }
    build_quads(&circuit->builder, band->name, *quads, colors, (size_t)circuit->count);
}

/* The jump is a table top, which a slow car rolls over. There is room to pass it on either side. */
static void build_jump(Circuit *circuit) {
    const double s = circuit->scale;
    const double top = ROAD_HEIGHT + (s < 1 ? SMALL_JUMP_HEIGHT : JUMP_HEIGHT);
    const double outline[][2] = {{JUMP_START * s, ROAD_HEIGHT * s},
                                 {(JUMP_START + 34) * s, ROAD_HEIGHT * s},
                                 {(JUMP_START + 16) * s, top * s},
                                 {(JUMP_START + 10) * s, top * s}};
    build_at(&circuit->builder, circuit->jump.centre.x * s, circuit->jump.centre.z * s,
             circuit->jump.yaw_degrees);
    circuit->builder.color = YELLOW;
    build_prism(&circuit->builder, "jump", outline, 4, -RAMP * s, RAMP * s);
}

static double smoothstep(double t) { return t * t * (3 - 2 * t); }

/* Returns a point of the loop, `right` of its middle line, after a fraction of the way round. */
static TreadVec3 loop_point(Circuit *circuit, double fraction, double right) {
    const double s = circuit->scale;
    const double angle = 2 * TREAD_PI * fraction;
    build_at(&circuit->builder, circuit->jump.centre.x * s, circuit->jump.centre.z * s,
             circuit->jump.yaw_degrees);
    return build_point(&circuit->builder,
                       (right + LOOP_OFFSET * (1 - 2 * smoothstep(fraction))) * s,
                       (ROAD_HEIGHT + LOOP_RADIUS * (1 - cos(angle))) * s,
                       (LOOP_START + LOOP_RADIUS * sin(angle)) * s);
}

/* Builds the strip of the loop between two distances to the right of its middle line. */
static void build_loop_strip(Circuit *circuit, const double sides[2], const uint32_t stripes[2]) {
    TreadVec3 quads[LOOP_SEGMENTS][4];
    uint32_t colors[LOOP_SEGMENTS];
    for (int i = 0; i < LOOP_SEGMENTS; i++) {
        for (int k = 0; k < 4; k++) {
            quads[i][k] = loop_point(circuit, (double)(i + (k >= 2)) / LOOP_SEGMENTS,
                                     sides[k == 1 || k == 2]);
        }
        colors[i] = stripes[i / 2 % 2];
    }
    build_quads(&circuit->builder, "loop", *quads, colors, LOOP_SEGMENTS);
}

static void build_loop(Circuit *circuit) {
    const double edge = LOOP_WIDTH / 2;
    build_loop_strip(circuit, (double[]){-edge, 0.6 - edge}, (uint32_t[]){WHITE, RED});
    build_loop_strip(circuit, (double[]){0.6 - edge, edge - 0.6}, (uint32_t[]){ORANGE, YELLOW});
    build_loop_strip(circuit, (double[]){edge - 0.6, edge}, (uint32_t[]){WHITE, RED});
}

static void build_gantry(Circuit *circuit) {
    Builder *builder = &circuit->builder;
    const double s = circuit->scale;
    build_at(builder, 0, 0, 0);
    for (int i = 0; i < 24; i++) {
        const int column = i / 2;
        const double sides[2] = {(column - ROAD) * s, (column + 1 - ROAD) * s};
        builder->color = (column + i) % 2 == 0 ? WHITE : BLACK;
        build_box(builder, "finish-nocol", sides, (i % 2 - 1) * s, (i % 2) * s, 0,
                  ROAD_HEIGHT * s + 0.004);
        build_box(builder, "banner-nocol", sides, -0.2 * s, 0.2 * s, (6.5 + i % 2) * s,
                  (7.5 + i % 2) * s);
    }
    builder->color = ORANGE;
    for (int side = -1; side <= 1; side += 2) {
        const double post[2] = {(side * (BARRIER + 0.4) - 0.3) * s,
                                (side * (BARRIER + 0.4) + 0.3) * s};
        build_box(builder, "post", post, -0.3 * s, 0.3 * s, 0, 8.9 * s);
    }
    build_block(builder, "beam-nocol", 2 * BARRIER * s + s, -0.25 * s, 0.25 * s, 8.5 * s, 8.9 * s);
}

static void mark_waypoint(Circuit *circuit, int *count, TreadVec3 position) {
    char name[32];
    snprintf(name, sizeof name, "route-%d", ++*count);
    build_marker(&circuit->builder, name, position);
}

/* Returns how far a sample is past the loop, in m, or HUGE_VAL if it is not on a loop's straight.
 */
static double distance_past_loop(const Circuit *circuit, int index) {
    const TrackSample *at = &circuit->samples[index];
    if (!circuit->has_stunts || at->section != JUMP_SECTION) {
        return HUGE_VAL;
    }
    return tread_length(tread_sub(at->centre, circuit->jump.centre)) - LOOP_START;
}

static void mark_route(Circuit *circuit) {
    int count = 0;
    for (int i = 0; i < circuit->count; i++) {
        const double past = distance_past_loop(circuit, i);
        const double swerve = smoothstep(fmax(1 - fabs(past) / LOOP_APPROACH, 0));
        mark_waypoint(circuit, &count,
                      point_of(circuit, i, copysign(LOOP_OFFSET * swerve, -past), 0));
        for (int k = 1;
             k < LOOP_SEGMENTS / 2 && past < 0 && distance_past_loop(circuit, i + 1) >= 0; k++) {
            mark_waypoint(circuit, &count, loop_point(circuit, 2.0 * k / LOOP_SEGMENTS, 0));
        }
    }
}

bool circuit_create(const TreadCarTuning *car, TreadLevel **level, TreadError *error) {
    Circuit circuit = {.builder.error = error,
                       .scale = car->length < SMALL_CAR ? SMALL_SCALE : 1,
                       .has_stunts = car->stick_speed > 0};
    if (!tread_level_create(&circuit.builder.level, error)) {
        return false;
    }
    TrackSample here = {0};
    for (size_t i = 0; i < sizeof SECTIONS / sizeof *SECTIONS; i++) {
        circuit.jump = i == JUMP_SECTION ? here : circuit.jump;
        Section section = SECTIONS[i];
        section.bank_degrees =
            circuit.has_stunts && i == WALL_RIDE_SECTION ? WALL_RIDE_DEGREES : section.bank_degrees;
        here.section = i;
        sample_section(&circuit, &here, section);
    }
    for (size_t i = 0; i < 2 * sizeof BANDS / sizeof *BANDS; i++) {
        extrude_band(&circuit, &BANDS[i / 2], i % 2 == 0 ? -1 : 1);
    }
    build_jump(&circuit);
    if (circuit.has_stunts) {
        build_loop(&circuit);
    }
    build_gantry(&circuit);
    mark_route(&circuit);
    const double field = FIELD * circuit.scale;
    build_at(&circuit.builder, 0, 0, 0);
    circuit.builder.color = MEADOW;
    build_block(&circuit.builder, "field-rough", 2 * field, -field, field, -1, 0);
    return build_finish(&circuit.builder,
                        tread_scale(tread_vec3(0, ROAD_HEIGHT, 40), circuit.scale), level);
}
