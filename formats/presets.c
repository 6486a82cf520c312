#include "text/text.h"

#include <tread/tunings.h>

static void keep_defaults(TreadTunings *tunings) { (void)tunings; }

/* The platformer is quick and forgiving, with a variable 2 m jump, a double jump and a dash. */
static void make_platformer(TreadTunings *tunings) {
    TreadWalkerTuning *walker = &tunings->walker;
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

/* The arena has Quake's figures, at one inch to a Quake unit. */
static void make_arena(TreadTunings *tunings) {
    TreadWalkerTuning *walker = &tunings->walker;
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

/* The action game is seen from behind, and has the moves of parkour. */
static void make_action(TreadTunings *tunings) {
    TreadWalkerTuning *walker = &tunings->walker;
    walker->air_acceleration = 14;
    walker->gravity = 16;
    walker->jump_speed = 6.2;
    walker->fall_gravity = 1.2;
    walker->terminal_speed = 50;
    walker->climb_speed = 3.5;
    walker->mantle_reach = 1;
    walker->face_movement = 1;
    walker->uphill_speed = 0.7;
    walker->slide_friction = 5;
    walker->wall_slide_speed = 3;
    walker->wall_jump_speed = 5.5;
    walker->wall_run_time = 1.2;
    walker->hang_reach = 2;
}

/* The sedan is a full-size car that grips, and slides only on the handbrake. */
static void make_sedan(TreadTunings *tunings) {
    TreadCarTuning *car = &tunings->car;
    car->length = 4.2;
    car->width = 1.8;
    car->height = 1.4;
    car->kerb_height = 0.2;
    car->mass = 1300;
    car->wheelbase = 2.6;
    car->steering_degrees = 32;
    car->cornering = 20;
    car->steering_time = 0.15;
    car->engine = 10;
    car->brake = 18;
    car->handbrake = 11;
    car->rolling_drag = 0.05;
    car->air_drag = 0.0035;
    car->reverse_speed = 8;
    car->stop_speed = 0.5;
    car->grip_rate = 8;
    car->drift_degrees = 25;
    car->drift_rate = 4;
    car->slope_pull = 0.4;
    car->wall_drag = 0.5;
    car->wheel_radius = 0.34;
    tunings->camera.chase_distance = 7.5;
    tunings->camera.chase_height = 3;
    tunings->camera.chase_rate = 5;
    tunings->camera.bonnet_ahead = 1.1;
    tunings->camera.overhead_height = 36;
}

/* The drift car is a sedan that oversteers, and that corners harder in a slide than the sedan
 * can. */
static void make_drift(TreadTunings *tunings) {
    make_sedan(tunings);
    TreadCarTuning *car = &tunings->car;
    car->cornering = 24;
    car->engine = 11;
    car->handbrake = 5;
    car->air_drag = 0.005;
    car->grip_rate = 6;
    car->slip_speed = 12;
    car->drift_degrees = 33;
    car->drift_rate = 5;
    tunings->camera.chase_rate = 3.5;
}

/* The kart is made for a keyboard: it is quick off the line, forgiving at walls, and fastest when
 * it hops into a drift at every bend. It sticks to loops. */
static void make_kart(TreadTunings *tunings) {
    TreadCarTuning *car = &tunings->car;
    car->length = 2.5;
    car->width = 1.5;
    car->height = 1;
    car->kerb_height = 0.2;
    car->mass = 250;
    car->wheelbase = 1.6;
    car->steering_degrees = 24;
    car->cornering = 24;
    car->steering_time = 0.1;
    car->engine = 16;
    car->brake = 24;
    car->handbrake = 8;
    car->rolling_drag = 0.35;
    car->air_drag = 0.01;
    car->reverse_speed = 8;
    car->stop_speed = 0.5;
    car->grip_rate = 10;
    car->drift_degrees = 28;
    car->drift_rate = 7;
    car->gravity = 24;
    car->slope_pull = 0.25;
    car->levelling_rate = 5;
    car->wall_drag = 0.6;
    car->bounce = 0.4;
    car->wheel_radius = 0.28;
    car->stick_speed = 8;
    car->air_turn_rate = 1.2;
    car->suspension_travel = 0.15;
    car->hop_speed = 3.4;
    car->boost_speed = 8;
    car->boost_time = 1.2;
    car->pivot_rate = 2.5;
    tunings->camera.chase_distance = 5.5;
    tunings->camera.chase_height = 2.4;
    tunings->camera.chase_rate = 8;
    tunings->camera.bonnet_ahead = 0.6;
    tunings->camera.overhead_height = 26;
}

static const struct {
    const char *name;
    void (*change)(TreadTunings *tunings);
} PRESETS[] = {{"default", keep_defaults}, {"platformer", make_platformer}, {"arena", make_arena},
               {"action", make_action},    {"sedan", make_sedan},           {"drift", make_drift},
               {"kart", make_kart}};

bool tread_tunings_preset(TreadTunings *tunings, const char *name, TreadError *error) {
    if (!IS_GIVEN(tunings, error) || !IS_GIVEN(name, error)) {
        return false;
    }
    Nearest nearest = {0};
    for (size_t i = 0; i < sizeof PRESETS / sizeof *PRESETS; i++) {
        tr_consider_word(&nearest, name, PRESETS[i].name);
        if (nearest.distance == 0) {
            *tunings = (TreadTunings){tread_walker_default_tuning(), tread_hover_default_tuning(),
                                      tread_xr_default_tuning(), tread_car_default_tuning(),
                                      tread_camera_default_tuning()};
            PRESETS[i].change(tunings);
            return true;
        }
    }
    return FAIL(error,
                "there is no preset '%.60s'; they are default, platformer, arena, action, sedan, "
                "drift and kart",
                name);
}
