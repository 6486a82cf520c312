/* The first-person camera, with head bob. */
#include "base/status.h"
#include "base/trig.h"
#include "view/eye.h"

/* The time in which head bob fades in or out, in s. The fade is linear, so it ends exactly. */
#define BOB_FADE_TIME 0.2

/* A body slower than this, in m/s, counts as standing. */
#define MIN_WALKING_SPEED 0.05

/* The head is lowest as each foot lands, and sways once in every two footsteps. */
static Vec3 head_bob(const TreadCamera *camera, const TreadCameraTuning *tuning) {
    const double sway =
        tr_sin_cos(2 * TREAD_PI * camera->memory.ground_distance / tuning->stride).sin;
    return vec_scale(vec(tuning->bob_sway * sway, tuning->bob_height * sway * sway, 0),
                     camera->memory.bob_strength);
}

TreadStatus tread_first_person_view(TreadCamera *camera, const TreadCameraTuning *tuning,
                                    const TreadMotion *motion, TreadLook look,
                                    const TreadClock *clock, TreadView *view) {
    REQUIRE(view);
    Eye eye;
    TRY(tr_update_eye(camera, tuning, motion, look, clock, &eye));
    const bool is_walking = motion->tick_ground_distance > MIN_WALKING_SPEED * clock->tick_seconds;
    const double fade = clock->frame_seconds / BOB_FADE_TIME;
    *camera = eye.camera;
    camera->memory.bob_strength =
        clamp(camera->memory.bob_strength + (is_walking ? fade : -fade), 0, 1);
    *view = eye.view;
    view->pose.position =
        vec_add(view->pose.position, axes_to_parent(&eye.yaw_axes, head_bob(camera, tuning)));
    return success();
}
