/* Uses the libraries tread::files and tread::level. */
#include "frozen.h"

#include <tread/bindings.h>
#include <tread/level.h>
#include <tread/script.h>
#include <tread/tunings.h>

static TreadError error;

static void use_text(void) {
    static const char *const words[] = {"walk", "jump"};
    double number;
    TreadVec3 vector;
    EXPECT(tread_parse_number(tread_format_number(0.1).text, &number, &error) && number == 0.1);
    EXPECT(tread_parse_vector("1,2,3", &vector, &error) && vector.z == 3);
    EXPECT(!tread_parse_number("one", &number, &error) && strstr(error.message, "one") != NULL);
    EXPECT(tread_nearest_word("jmup", words, 2) == words[1]);
}

static void use_settings(void) {
    TreadTunings tunings;
    TreadInput input = tread_default_input();
    EXPECT(tread_tunings_preset(&tunings, "sedan", &error) && tunings.car.length > 4);
    EXPECT(tread_tunings_set(&tunings, "walker.walk_speed=6", &error));
    EXPECT(tread_tunings_check(&tunings, &error));
    FILE *file = fopen("frozen.ini", "w");
    tread_tunings_write(&tunings, file);
    fclose(file);
    tunings.walker.walk_speed = 0;
    EXPECT(tread_tunings_load(&tunings, "frozen.ini", &error) && tunings.walker.walk_speed == 6);
    file = fopen("frozen.ini", "w");
    tread_bindings_write(&input, file);
    fclose(file);
    input.dead_zone = 0;
    EXPECT(tread_bindings_load(&input, "frozen.ini", &error) && input.dead_zone > 0);
    remove("frozen.ini");
}

static void use_script(void) {
    const TreadCue forward = {.kind = TREAD_CUE_FORWARD, .time = 0.5, .value = 1};
    TreadScript script;
    TreadWalkerCommand walker = {0};
    TreadCarCommand car = {0};
    TreadXrCommand rig = {0};
    TreadLook look = {0};
    FILE *file = fopen("frozen.txt", "w");
    tread_cue_write(&forward, file);
    fputs("2 end\n", file);
    fclose(file);
    EXPECT(tread_script_load("frozen.txt", &script, &error) && script.cue_count == 1);
    EXPECT(tread_script_ticks(script.end, 60) == 120);
    EXPECT(strcmp(tread_cue_input(script.cues), "forward") == 0);
    EXPECT(tread_cue_to_walker(script.cues, &walker) && walker.forward == 1);
    EXPECT(tread_cue_to_xr(script.cues, &rig, &look) && !tread_cue_to_car(script.cues, &car));
    tread_script_release(&script);
    remove("frozen.txt");
}

static void use_level_file(void) {
    const TreadWalkerTuning tuning = tread_walker_default_tuning();
    TreadLevel *level;
    TreadWorld *world;
    TreadQuery *query;
    TreadVec3 feet;
    EXPECT(tread_level_load(FROZEN_DIR "/level.obj", &(TreadLevelOptions){.scale = 2}, &level,
                            &error));
    OK(tread_world_create(NULL, &world));
    OK(tread_query_create(tread_world_scene(world), NULL, &query));
    EXPECT(tread_level_populate(level, world, &error));
    EXPECT(tread_level_find_spawn(level, &tuning, query, &feet, &error));
    EXPECT(fabs(feet.y) < 0.01 && tread_level_bounds(level).max.x == 80);
    EXPECT(tread_level_part_of(level, tread_level_find(level, "pond-ice"))->role == TREAD_ROLE_ICE);
    tread_query_destroy(query);
    tread_world_destroy(world);
    tread_level_destroy(level);
}

static void use_level_in_code(void) {
    static const float corners[] = {0, 0, 0, 1, 0, 0, 0, 0, 1};
    const TreadKey keys[] = {{.time = 0, .pose = pose_at(0, 0, 0)},
                             {.time = 2, .pose = pose_at(0, 4, 0)}};
    const TreadPart elevator = {
        .name = "lift", .position = {5, 0, 0}, .corners = corners, .triangle_count = 1};
    TreadLevel *level;
    TreadWorld *world;
    TreadBody body;
    size_t count;
    EXPECT(tread_level_create(&level, &error) && tread_level_add(level, &elevator, &error));
    EXPECT(tread_level_add_keys(level, keys, 2, &error));
    const TreadPart *part = tread_level_parts(level, &count);
    EXPECT(count == 1 && tread_part_corner(part, 1).x == 6);
    NEAR(tread_level_pose(level, part, 1).position.y, 2, 1e-6);
    OK(tread_world_create(NULL, &world));
    EXPECT(tread_level_populate_kinds(level, world, TREAD_KIND_SOLID, &error));
    EXPECT(tread_level_animate(level, world, 0.4, 0.5, &error));
    OK(tread_world_get(world, 1, &body));
    NEAR(body.pose.position.y, 1, 1e-6);
    tread_world_destroy(world);
    tread_level_destroy(level);
}

FROZEN_TEST(use_files) {
    use_text();
    use_settings();
    use_script();
    use_level_file();
    use_level_in_code();
}
