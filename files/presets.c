#include "text/text.h"

#include <tread/tunings.h>

static void keep_defaults(TreadWalkerTuning *walker) { (void)walker; }

/* Quick and forgiving: a 2 m jump whose height the button sets, a second in the air, and a dash. */
static void make_platformer(TreadWalkerTuning *walker) {
    walker->walk_speed = 7;
    walker->sprint_speed = 10;
    walker->acceleration = 60;
    walker->air_acceleration = 35;
    walker->gravity = 25;
    walker->jump_speed = 10;
    walker->fall_gravity = 1.6;
    walker->terminal_speed = 30;
    walker->climb_speed = 4;
    walker->swim_speed = 4;
    walker->jump_cut = 0.55;
    walker->air_jumps = 1;
    walker->dash_distance = 4;
    walker->mantle_reach = 1.2;
    walker->flat_foot = 1;
}

/* Quake's figures, at an inch to its unit. */
static void make_arena(TreadWalkerTuning *walker) {
    walker->walk_speed = 8.1;
    walker->sprint_speed = 8.1;
    walker->crouch_speed = 3;
    walker->acceleration = 81;
    walker->air_acceleration = 81;
    walker->gravity = 20.3;
    walker->jump_speed = 6.9;
    walker->step_height = 0.46;
    walker->friction = 6;
    walker->strafe_speed = 0.76;
}

static const struct {
    const char *name;
    void (*change)(TreadWalkerTuning *walker);
} PRESETS[] = {{"default", keep_defaults}, {"platformer", make_platformer}, {"arena", make_arena}};

bool tread_tunings_preset(TreadTunings *tunings, const char *name, TreadError *error) {
    Nearest nearest = {0};
    for (size_t i = 0; i < sizeof PRESETS / sizeof *PRESETS; i++) {
        tr_consider_word(&nearest, name, PRESETS[i].name);
        if (nearest.distance == 0) {
            *tunings = (TreadTunings){tread_walker_default_tuning(), tread_hover_default_tuning(),
                                      tread_camera_default_tuning()};
            PRESETS[i].change(&tunings->walker);
            return true;
        }
    }
    return FAIL(error, "there is no preset '%.60s'; they are default, platformer and arena", name);
}
