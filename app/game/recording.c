#include "game/recording.h"
#include "levels/load.h"

#include <string.h>

Assignment assignment_of(const Game *game, const TreadTunings *tunings, const TreadField *field) {
    const ControllerInfo *info = controller_info(game->settings.controller);
    const char *section = (const char *)tunings + info->tuning_offset;
    Assignment assignment;
    double value = 0;
    memcpy(&value, section + field->offset, sizeof value);
    snprintf(assignment.text, sizeof assignment.text, "%s.%s=%s", info->name, field->name,
             tread_format_number(value).text);
    return assignment;
}

void record_start(const Game *game) {
    const Settings *settings = &game->settings;
    const ControllerInfo *info = controller_info(settings->controller);
    FILE *file = game->recording;
    fputs("# To replay, on the same level: tread play LEVEL --replay FILE, or tread sim LEVEL "
          "--script FILE\n",
          file);
    fprintf(file, "version 1\nbody %s\nphysics %s\nhz %s\n", info->name, settings->physics,
            tread_format_number(settings->hz).text);
    fprintf(file, "scale %s\nup %s\n", tread_format_number(settings->level_options.scale).text,
            settings->level_options.z_is_up ? "z" : "y");
    fprintf(file, "spawn %s,%s,%s\nyaw %s\n", tread_format_number(settings->spawn.x).text,
            tread_format_number(settings->spawn.y).text,
            tread_format_number(settings->spawn.z).text,
            tread_format_number(settings->yaw_degrees).text);
    if (is_car(game) || is_parkour(settings)) {
        fprintf(file, "opponents %d\n", settings->opponents);
    }
    size_t count = 0;
    const TreadField *fields = info->fields(&count);
    for (const TreadField *field = fields; field < fields + count; field++) {
        fprintf(file, "set %s\n", assignment_of(game, &settings->tunings, field).text);
    }
}

void record_end(const Game *game) {
    fprintf(game->recording, "%s end\n",
            tread_format_number((double)game->tick / game->settings.hz).text);
}
