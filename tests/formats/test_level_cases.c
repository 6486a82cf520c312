/* Checks the cases that the level library shares with the npm package. */
#include "support/program/gltf_writer.h"

#include <stdio.h>

static const struct {
    const char *name;
    TreadKind kind;
} KINDS[] = {{"solid", TREAD_KIND_SOLID},
             {"oneWay", TREAD_KIND_ONE_WAY},
             {"sensor", TREAD_KIND_SENSOR},
             {"water", TREAD_KIND_WATER},
             {"ladder", TREAD_KIND_LADDER}};

/* Reads "X,Y,Z" and the space after it. */
static TreadVec3 read_point(char **rest) {
    const double x = strtod(*rest, rest);
    const double y = strtod(*rest + 1, rest);
    const double z = strtod(*rest + 1, rest);
    ++*rest;
    return xyz(x, y, z);
}

static double grip_at(LoadedLevel loaded, TreadVec3 point) {
    TreadHit hit;
    TreadBody body;
    assert_ok(tread_cast_ray(loaded.query, tread_add(point, xyz(0, 0.01, 0)), xyz(0, -0.02, 0),
                             tread_default_filter(), &hit));
    assert_that(hit.found);
    tread_role_surface(hit.surface, &body);
    return body.grip;
}

static void check_point(LoadedLevel loaded, char *rest) {
    const TreadVec3 point = read_point(&rest);
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        assert_int_equal(part_at(loaded, KINDS[i].kind, point) != NULL,
                         strncmp(rest, KINDS[i].name, strlen(KINDS[i].name)) == 0);
    }
    if (strchr(rest, ' ') != NULL) {
        assert_near(grip_at(loaded, point), strtod(strchr(rest, ' '), NULL), 0);
    }
}

static void check_claim(LoadedLevel loaded, const char *word, char *rest) {
    if (strcmp(word, "at") == 0) {
        check_point(loaded, rest);
    } else if (strcmp(word, "spawn") == 0) {
        const TreadPart *spawn = tread_level_spawn(loaded.level);
        assert_near(tread_length(tread_sub(spawn->position, read_point(&rest))), 0, 1e-6);
        assert_near(spawn->yaw, strtod(rest, NULL) * TREAD_DEGREES, 1e-6);
    } else if (strcmp(word, "warning") == 0) {
        assert_contains(warnings_of(loaded), rest);
    } else {
        assert_string_equal(part_named(loaded, rest)->is_hidden ? "hidden" : "drawn", word);
    }
}

TEST(the_cases_that_the_npm_package_shares_hold) {
    FILE *file = fopen(SOURCE_DIR "/tests/formats/level_cases.txt", "r");
    LoadedLevel loaded = {0};
    char line[1024];
    int claims = 0;
    assert_non_null(file);
    for (int number = 1; fgets(line, sizeof line, file) != NULL; number++) {
        char *rest = strchr(line, ' ');
        if (*line == '#' || rest == NULL) {
            continue;
        }
        line[strcspn(line, "\n")] = '\0';
        *rest++ = '\0';
        describe_case("line %d", number);
        if (strcmp(line, "scene") == 0) {
            const long roots = strtol(rest, &rest, 10);
            write_scene((int)roots, "%s", rest);
            loaded = load_level("level.gltf");
        } else {
            check_claim(loaded, line, rest);
            claims++;
        }
    }
    fclose(file);
    assert_that(claims > 30);
}
