/* Tests what the playground's autopilot looks at on a level with no route. The view is rebuilt from
 * the run's trace and recording, and sampled with rays. */
#include "support/manifest.h"
#include "support/program/level_writer.h"

#include <tread/script.h>

#define SECONDS 90
#define HZ 60
#define TICKS_PER_SAMPLE 6

/* The rays cover the playground's view at 16:9. These are half its height and width, 1 m ahead. */
#define COLUMNS 9
#define ROWS 5
#define HALF_HEIGHT 0.67
#define HALF_WIDTH 1.2
#define EYE_HEIGHT 1.65

/* The side of the squares in which the ground that was visited is counted, in m. */
#define CELL 2.0

enum { MAX_SAMPLES = SECONDS * HZ / TICKS_PER_SAMPLE };

typedef struct Sample {
    TreadVec3 feet, velocity;
    TreadQuat look;
} Sample;

/* The first three members are fractions of the samples. */
typedef struct Tally {
    double blocked;  /* The middle of the view, or most of it, is within 1 m. */
    double empty;    /* The level fills less than a fifth of the view. */
    double sideways; /* The body moves at 1 m/s or more, over 60 degrees away from the look. */
    int cells;
} Tally;

/* Reads the next row's first columns, from `tick` to `yaw`. */
static void read_row(FILE *trace, double *columns) {
    char line[512];
    assert_that(fgets(line, sizeof line, trace) != NULL);
    char *next = line;
    for (int i = 0; i < 9; i++, next++) {
        columns[i] = strtod(next, &next);
    }
}

static void read_samples(bool is_xr, Sample *samples) {
    TreadScript script;
    assert_that(tread_script_load("run.txt", &script, NULL));
    FILE *trace = fopen("trace.csv", "r");
    assert_that(trace != NULL);
    double row[9];
    read_row(trace, row); /* The header. */
    read_row(trace, row); /* The spawn. */
    TreadWalkerCommand command = {0};
    TreadLook gaze = {0, 0};
    const TreadCue *cue = script.cues;
    for (int tick = 0; tick < SECONDS * HZ; tick++) {
        for (; cue < script.cues + script.cue_count && tread_script_ticks(cue->time, HZ) <= tick;
             cue++) {
            tread_cue_to_walker(cue, &command);
            tread_cue_to_xr(cue, &(TreadXrCommand){0}, &gaze);
        }
        read_row(trace, row);
        const TreadLook look = is_xr ? (TreadLook){row[8] * TREAD_DEGREES + gaze.yaw, gaze.pitch}
                                     : (TreadLook){command.yaw, command.pitch};
        samples[tick / TICKS_PER_SAMPLE] = (Sample){
            xyz(row[2], row[3], row[4]), xyz(row[5], 0, row[7]), tread_look_rotation(look)};
    }
    fclose(trace);
    tread_script_release(&script);
}

static void judge_view(TreadQuery *query, const Sample *sample, Tally *tally) {
    const TreadVec3 eye = tread_add(sample->feet, xyz(0, EYE_HEIGHT, 0));
    int seen = 0;
    int near = 0;
    bool is_middle_near = false;
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        const int row = i / COLUMNS;
        const TreadVec3 ray = xyz(HALF_WIDTH * ((2.0 * (i % COLUMNS) + 1) / COLUMNS - 1),
                                  HALF_HEIGHT * ((2.0 * row + 1) / ROWS - 1), -1);
        TreadHit hit;
        assert_ok(tread_cast_ray(query, eye, tread_rotate(sample->look, tread_scale(ray, 200)),
                                 tread_default_filter(), &hit));
        const bool is_near = hit.found && tread_length(tread_sub(hit.point, eye)) < 1;
        seen += hit.found;
        near += is_near;
        is_middle_near |= is_near && i == COLUMNS * ROWS / 2;
    }
    const double speed = tread_length(sample->velocity);
    const double ahead = tread_dot(sample->velocity, tread_rotate(sample->look, xyz(0, 0, -1)));
    tally->blocked += (is_middle_near || 2 * near > COLUMNS * ROWS) * 1.0 / MAX_SAMPLES;
    tally->empty += (5 * seen < COLUMNS * ROWS) * 1.0 / MAX_SAMPLES;
    tally->sideways += (speed >= 1 && ahead < speed / 2) * 1.0 / MAX_SAMPLES;
}

static bool is_new_cell(const Sample *samples, int index) {
    const TreadVec3 feet = samples[index].feet;
    for (const Sample *earlier = samples; earlier < samples + index; earlier++) {
        if (floor(earlier->feet.x / CELL) == floor(feet.x / CELL) &&
            floor(earlier->feet.z / CELL) == floor(feet.z / CELL)) {
            return false;
        }
    }
    return true;
}

/* Lets each body wander in first person, and checks its views. */
static void assert_good_views(const char *path, double scale, TreadVec3 spawn, int min_cells) {
    static Sample samples[MAX_SAMPLES];
    TreadLevel *level = NULL;
    TreadWorld *world = NULL;
    TreadQuery *query = NULL;
    assert_that(tread_level_load(path, &(TreadLevelOptions){.scale = scale}, &level, NULL));
    assert_ok(tread_world_create(NULL, &world));
    assert_that(tread_level_populate(level, world, NULL));
    assert_ok(tread_query_create(tread_world_scene(world), NULL, &query));
    EACH(const char *, body, "walker", "hover", "xr") {
        describe_case("%s on %s", *body, path);
        output_of(PLAY_ENVIRONMENT "SDL_VIDEODRIVER=offscreen tread play '%s' --scale %g --spawn "
                                   "%f,%f,%f --body %s --autopilot --fast --seconds %d --show '' "
                                   "--size 64x64 --record run.txt --trace trace.csv 2> log.txt",
                  path, scale, spawn.x, spawn.y, spawn.z, *body, SECONDS);
        read_samples(strcmp(*body, "xr") == 0, samples);
        Tally tally = {0};
        for (int i = 0; i < MAX_SAMPLES; i++) {
            judge_view(query, &samples[i], &tally);
            tally.cells += is_new_cell(samples, i);
        }
        print_message("%-18s %-6s blocked %4.1f%%, empty %4.1f%%, sideways %4.1f%%, %d cells\n",
                      strrchr(path, '/') + 1, *body, 100 * tally.blocked, 100 * tally.empty,
                      100 * tally.sideways, tally.cells);
        assert_between(tally.blocked, 0, 0.05);
        assert_between(tally.empty, 0, 0.05);
        assert_between(tally.sideways, 0, 0.1);
        assert_between(tally.cells, min_cells, MAX_SAMPLES);
    }
    tread_query_destroy(query);
    tread_world_destroy(world);
    tread_level_destroy(level);
}

TEST(it_looks_into_the_open_in_small_rooms) {
    LevelWriter writer = begin_level(20, xyz(0, 0, 0));
    write_room(&writer, (Rect){-3, -3, 9, 7}, WALL_HEIGHT);
    write_box(&writer, "partition", (Rect){3, -3, 3.3, 0}, 0, WALL_HEIGHT);
    write_box(&writer, "partition", (Rect){3, 1.6, 3.3, 7}, 0, WALL_HEIGHT);
    write_box(&writer, "partition", (Rect){-1, 3, 3, 3.3}, 0, WALL_HEIGHT);
    write_box(&writer, "shelf", (Rect){7.5, -3, 9, 2}, 1.4, 1.9);
    write_box(&writer, "table", square_at(6, 4, 1.2), 0.7, 0.8);
    end_level(&writer);
    assert_good_views("./level.obj", 1, xyz(0, 0, 0), 8);
}

TEST(it_looks_at_the_level_and_not_off_the_edge_of_an_island) {
    LevelWriter writer = begin_level(50, xyz(0, 0, 0));
    write_slab(&writer, square_at(0, 0, 16), -1, 0);
    write_slab(&writer, (Rect){8, -2, 24, 2}, -1, 0);
    write_box(&writer, "tower", square_at(-3, 3, 3), 0, 6);
    end_level(&writer);
    assert_good_views("./level.obj", 1, xyz(0, 0, 0), 16);
}

LONG_TEST(it_looks_where_it_goes_on_real_levels) {
    static ManifestRow rows[MAX_MANIFEST_ROWS];
    const size_t count = read_real_levels(rows);
    for (const ManifestRow *row = rows; row < rows + count; row++) {
        assert_good_views(row->path, row->scale, row->spawn, 8);
    }
}
