#include "levels/load.h"
#include "cli/messages.h"
#include "levels/cargo.h"
#include "levels/circuit.h"
#include "levels/hints.h"
#include "levels/park.h"
#include "levels/parkour.h"

#include <string.h>

bool is_park(const Settings *settings) { return strcmp(settings->level, "park") == 0; }

bool is_cargo(const Settings *settings) { return strcmp(settings->level, "cargo") == 0; }

bool is_circuit(const Settings *settings) { return strcmp(settings->level, "circuit") == 0; }

bool is_parkour(const Settings *settings) { return strcmp(settings->level, PARKOUR_LEVEL) == 0; }

bool is_level_file(const Settings *settings) {
    return !is_park(settings) && !is_cargo(settings) && !is_circuit(settings) &&
           !is_parkour(settings);
}

static void print_warnings(const char *path, const TreadLevel *level) {
    const char *text = NULL;
    for (size_t i = 0; (text = tread_level_warning(level, i)) != NULL; i++) {
        print_message("%s: %s", path, text);
    }
}

bool open_level(const Settings *settings, TreadLevel **level, TreadError *error) {
    if (is_level_file(settings)) {
        if (!tread_level_load(settings->level, &settings->level_options, level, error)) {
            return false;
        }
        print_warnings(settings->level, *level);
        print_level_hints(settings, *level);
        return true;
    }
    if (settings->level_options.scale != 1 || settings->level_options.z_is_up) {
        snprintf(error->message, sizeof error->message,
                 "%s: scale and up are for level files; a built-in level is in metres, with +Y up",
                 settings->level);
        return false;
    }
    if (is_circuit(settings)) {
        return circuit_create(&settings->tunings.car, level, error);
    }
    if (is_parkour(settings)) {
        return parkour_create(level, error);
    }
    return is_park(settings) ? park_create(level, error) : cargo_create(level, error);
}

const Label *level_labels(const Settings *settings) {
    static const Label no_labels = {0};
    if (is_park(settings)) {
        return park_labels();
    }
    if (is_parkour(settings)) {
        return parkour_labels();
    }
    return is_cargo(settings) ? cargo_labels() : &no_labels;
}
