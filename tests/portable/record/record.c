/* Writes the recordings into the current folder. Each goes on until it holds what it is for. */
#include "levels.h"

#define YARD_TICKS 1200
#define REAL_LEVEL_TICKS 120
#define MOST_TICKS 20000

#define ON_FOOT (TREAD_EVENT_JUMP | TREAD_EVENT_LAND)
#define HANDLING (TREAD_EVENT_GRAB | TREAD_EVENT_THROW)
#define EVERY_GAIT ((2U << TREAD_MANTLING) - 1)

/* The least that each controller must go through, with all of its actors taken together. */
typedef struct Needs {
    Coverage walker, car, hover, rig;
} Needs;

static Recorder recorder;

static bool has_had(const char *name, int first, int end, Coverage need) {
    Coverage sum = {0};
    for (const Coverage *coverage = recorder.coverage + first; coverage < recorder.coverage + end;
         coverage++) {
        sum = (Coverage){sum.events | coverage->events, sum.gaits | coverage->gaits,
                         sum.ticks_carried + coverage->ticks_carried,
                         sum.distance + coverage->distance};
    }
    const uint32_t events = need.events & ~sum.events;
    const uint32_t gaits = need.gaits & ~sum.gaits;
    describe_case("in %s the %s lacks events %#x and gaits %#x, rode %d ticks and went %.1f m",
                  recorder.tape.path, name, events, gaits, sum.ticks_carried, sum.distance);
    return events == 0 && gaits == 0 && sum.ticks_carried >= need.ticks_carried &&
           sum.distance >= need.distance;
}

static bool are_met(const Needs *needs) {
    return has_had("walker", 0, WALKERS, needs->walker) &&
           has_had("car", FIRST_CAR, HOVER, needs->car) &&
           has_had("hover character", HOVER, RIG, needs->hover) &&
           has_had("XR rig", RIG, ACTORS, needs->rig);
}

static void record(int least_ticks, Needs needs) {
    while (recorder.ticks < least_ticks || !are_met(&needs)) {
        assert_that(recorder.ticks < MOST_TICKS);
        recorder_record_frame(&recorder);
    }
    recorder_close(&recorder);
}

TEST(a_still_yard_has_every_gait) {
    const uint32_t bumps = TREAD_EVENT_HIT | TREAD_EVENT_ENTER;
    const uint32_t hops = TREAD_EVENT_TELEPORT | TREAD_EVENT_SNAP_TURN;
    recorder_open(&recorder, "still.tape", xyz(0, 0, 0), YARD_REACH - 1);
    add_yard(&recorder);
    record(YARD_TICKS, (Needs){{ON_FOOT | bumps | TREAD_EVENT_STEP, EVERY_GAIT, .distance = 200},
                               {TREAD_EVENT_LAND | bumps, .distance = 50},
                               {ON_FOOT, .distance = 30},
                               {ON_FOOT | hops, .distance = 30}});
}

TEST(a_moving_yard_far_from_the_origin_carries_every_controller) {
    recorder_open(&recorder, "moving.tape", xyz(1500, 40, -700), YARD_REACH - 1);
    add_yard(&recorder);
    add_machines(&recorder);
    record(YARD_TICKS, (Needs){{HANDLING | TREAD_EVENT_CRUSH, .ticks_carried = 200},
                               {TREAD_EVENT_HIT, .ticks_carried = 60},
                               {TREAD_EVENT_GRAB, .ticks_carried = 60},
                               {ON_FOOT, .ticks_carried = 60}});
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
        record(REAL_LEVEL_TICKS, (Needs){moves, moves, moves, moves});
    }
}
