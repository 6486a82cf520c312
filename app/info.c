/* The commands that only print a description: `tread info` and `tread tuning`. */
#include "cli/commands.h"
#include "cli/messages.h"
#include "cli/output.h"
#include "common/geometry.h"
#include "levels/load.h"

static const char *const ROLE_NAMES[] = {
    [TREAD_ROLE_SOLID] = "solid",    [TREAD_ROLE_COLLISION_ONLY] = "colonly",
    [TREAD_ROLE_RIGID] = "rigid",    [TREAD_ROLE_ONE_WAY] = "oneway",
    [TREAD_ROLE_ICE] = "ice",        [TREAD_ROLE_ROUGH] = "rough",
    [TREAD_ROLE_LEFT_OUT] = "noimp", [TREAD_ROLE_NO_COLLISION] = "nocol",
    [TREAD_ROLE_WATER] = "water",    [TREAD_ROLE_LADDER] = "ladder",
    [TREAD_ROLE_KILL] = "kill",      [TREAD_ROLE_GOAL] = "goal",
    [TREAD_ROLE_SPAWN] = "spawn",    [TREAD_ROLE_ROUTE] = "route",
};

static void print_point(const char *label, TreadVec3 p) {
    printf("%s %.6f %.6f %.6f\n", label, without_minus_zero(p.x), without_minus_zero(p.y),
           without_minus_zero(p.z));
}

/* A name from a file must not break the line or steer the terminal. */
static void print_named(const char *label, const char *name) {
    printf("%s ", label);
    print_line(name);
}

static bool has_extra_surface(const TreadPart *part) {
    return part->surface != TREAD_ROLE_SOLID && part->surface != part->role &&
           tread_role_is_solid(part->role);
}

static void print_hints(const TreadLevel *level, const TreadPart *part) {
    if (part->role == TREAD_ROLE_SPAWN) {
        print_point("spawn", part->position);
    } else if (part->role != TREAD_ROLE_SOLID) {
        print_named(ROLE_NAMES[part->role], part->name);
    }
    if (part == tread_level_spawn(level)) {
        printf("yaw %.6f\n", without_minus_zero(part->yaw / TREAD_DEGREES));
    }
    if (has_extra_surface(part)) {
        print_named(ROLE_NAMES[part->surface], part->name);
    }
    if (part->is_climbable) {
        print_named("climb", part->name);
    }
    if (part->triangle_surfaces != NULL) {
        print_named("surfaces", part->name);
    }
    if (part->is_animated) {
        print_named("animated", part->name);
    }
}

static double round_to_mm(double metres) { return without_minus_zero(round(metres * 1000) / 1000); }

/* The name comes last, because it may hold spaces. */
static void print_part(const TreadPart *part) {
    const TreadBox box = tread_part_bounds(part);
    const bool is_solid = tread_role_is_solid(part->role);
    printf("part %s", part->triangle_count == 0 && is_solid ? "empty" : ROLE_NAMES[part->role]);
    if (has_extra_surface(part)) {
        printf(",%s", ROLE_NAMES[part->surface]);
    }
    printf("%s%s%s%s", part->is_climbable ? ",climb" : "",
           part->is_convex && is_solid ? ",convex" : "", part->is_hidden ? ",hidden" : "",
           part->is_animated ? ",animated" : "");
    printf(" %u %.3f,%.3f,%.3f %.3f,%.3f,%.3f ", part->triangle_count, round_to_mm(box.min.x),
           round_to_mm(box.min.y), round_to_mm(box.min.z), round_to_mm(box.max.x),
           round_to_mm(box.max.y), round_to_mm(box.max.z));
    print_line(part->name);
}

static void print_parts(const TreadLevel *level) {
    size_t count = 0;
    const TreadPart *parts = tread_level_parts(level, &count);
    for (size_t i = 0; i < count; i++) {
        print_part(&parts[i]);
    }
}

static void print_level(const TreadLevel *level) {
    size_t count = 0;
    const TreadPart *parts = tread_level_parts(level, &count);
    size_t triangles = 0;
    size_t solid = 0;
    for (size_t i = 0; i < count; i++) {
        triangles += parts[i].triangle_count;
        solid += tread_role_is_solid(parts[i].role) ? parts[i].triangle_count : 0;
    }
    printf("triangles %zu\n", triangles);
    print_point("min", tread_level_bounds(level).min);
    print_point("max", tread_level_bounds(level).max);
    printf("solid %zu\nparts %zu\n", solid, count);
    for (size_t i = 0; i < count; i++) {
        print_hints(level, &parts[i]);
    }
}

bool command_info(const Options *options) {
    Settings settings;
    TreadLevel *level = NULL;
    TreadError error;
    if (!settings_resolve(&settings, options, NULL, NULL)) {
        return false;
    }
    if (!open_level(&settings, &level, &error)) {
        return FAIL("%s", error.message);
    }
    print_level(level);
    if (options->values[OPTION_PARTS] != NULL) {
        print_parts(level);
    }
    tread_level_destroy(level);
    return true;
}

bool command_tuning(const Options *options) {
    Settings settings;
    if (options->level != NULL) {
        return FAIL("tuning takes no level; to read a file, give --tuning %s", options->level);
    }
    if (!settings_resolve(&settings, options, NULL, NULL)) {
        return false;
    }
    tread_tunings_write(&settings.tunings, stdout);
    return true;
}
