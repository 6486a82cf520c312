/* Writes the recordings into the current folder. Each recording goes on until it covers the events,
 * gaits and distances that it is meant to. */
#include "levels.h"

#define COURSE_TICKS 1200
#define REAL_LEVEL_TICKS 120
#define MAX_TICKS 20000

#define JUMP_EVENTS (TREAD_EVENT_JUMP | TREAD_EVENT_LAND)
#define CARRY_EVENTS (TREAD_EVENT_GRAB | TREAD_EVENT_THROW)
#define EVERY_GAIT ((2U << TREAD_DRIVEN) - 1)

/* The minimum that a recording must cover for each controller, summed over that controller's
 * actors. */
typedef struct RequiredCoverage {
    Coverage walker, car, hover, rig;
} RequiredCoverage;

static Recorder recorder;

static bool is_covered(const char *name, int first, int end, Coverage required) {
    Coverage sum = {0};
    for (const Coverage *coverage = recorder.coverage + first; coverage < recorder.coverage + end;
         coverage++) {
        sum = (Coverage){sum.events | coverage->events, sum.gaits | coverage->gaits,
                         sum.ticks_carried + coverage->ticks_carried,
                         sum.distance + coverage->distance};
    }
    const uint32_t events = required.events & ~sum.events;
    const uint32_t gaits = required.gaits & ~sum.gaits;
    describe_case("in %s the %s lacks events %#x and gaits %#x, rode %d ticks and went %.1f m",
                  recorder.tape.path, name, events, gaits, sum.ticks_carried, sum.distance);
    return events == 0 && gaits == 0 && sum.ticks_carried >= required.ticks_carried &&
           sum.distance >= required.distance;
}

static bool is_all_covered(const RequiredCoverage *required) {
    return is_covered("walker", 0, WALKERS, required->walker) &&
           is_covered("car", FIRST_CAR, HOVER, required->car) &&
           is_covered("hover character", HOVER, RIG, required->hover) &&
           is_covered("XR rig", RIG, ACTORS, required->rig);
}

static void record(int min_ticks, RequiredCoverage required) {
    while (recorder.ticks < min_ticks || !is_all_covered(&required)) {
        assert_that(recorder.ticks < MAX_TICKS);
        recorder_record_frame(&recorder);
    }
    recorder_close(&recorder);
}

TEST(a_still_course_has_every_gait) {
    const uint32_t contact_events = TREAD_EVENT_HIT | TREAD_EVENT_ENTER;
    const uint32_t xr_events = TREAD_EVENT_TELEPORT | TREAD_EVENT_SNAP_TURN | TREAD_EVENT_GRAB;
    recorder_open(&recorder, "still.tape", xyz(0, 0, 0), COURSE_HALF_WIDTH - 1);
    add_course(&recorder);
    record(COURSE_TICKS, (RequiredCoverage){{JUMP_EVENTS | contact_events | TREAD_EVENT_STEP,
                                             EVERY_GAIT, .distance = 200},
                                            {TREAD_EVENT_LAND | contact_events, .distance = 50},
                                            {JUMP_EVENTS, .distance = 30},
                                            {JUMP_EVENTS | xr_events, .distance = 30}});
}

TEST(a_moving_course_far_from_the_origin_carries_every_controller) {
    recorder_open(&recorder, "moving.tape", xyz(1500, 40, -700), COURSE_HALF_WIDTH - 1);
    add_course(&recorder);
    add_moving_bodies(&recorder);
    record(COURSE_TICKS,
           (RequiredCoverage){{CARRY_EVENTS | TREAD_EVENT_CRUSH, .ticks_carried = 200},
                              {TREAD_EVENT_HIT, .ticks_carried = 60},
                              {TREAD_EVENT_GRAB, .ticks_carried = 60},
                              {JUMP_EVENTS, .ticks_carried = 60}});
}

TEST(every_controller_moves_on_each_real_level) {
    static ManifestRow rows[MAX_MANIFEST_ROWS];
    const size_t count = read_real_levels(rows);
    const Coverage moves = {.distance = 2};
    for (const ManifestRow *row = rows; row < rows + count; row++) {

        const char *slash = strrchr(row->name, '/');
        char path[sizeof row->name + sizeof ".tape"];
        snprintf(path, sizeof path, "%.255s.tape", slash != NULL ? slash + 1 : row->name);
        recorder_open(&recorder, path, row->spawn, 8);
        add_real_level(&recorder, row);
        record(REAL_LEVEL_TICKS, (RequiredCoverage){moves, moves, moves, moves});
    }
}
