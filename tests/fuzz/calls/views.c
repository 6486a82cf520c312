/* Calls the clock, the cameras, the figure and the smoothing, as a game does in each frame. */
#include "calls.h"

static const TreadMotion *any_motion(Game *game) {
    const TreadMotion *motions[] = {&game->walker.motion, &game->car.motion, &game->rig.motion,
                                    &game->hover.motion};
    return motions[choose(&game->fuzz, 4)];
}

static void use_camera(Game *game, unsigned kind) {
    const TreadMotion *motion = any_motion(game);
    const TreadLook look = any_look(&game->fuzz);
    const TreadFilter filter = any_filter(&game->fuzz);
    const TreadChaseMode mode = (TreadChaseMode)choose(&game->fuzz, 5);
    const TreadCameraTuning *tuning = &game->camera_tuning;
    TreadCamera *camera = &game->camera;
    TreadView view = {0};
    ATTEMPT(*camera,
            kind == 0   ? tread_first_person_view(camera, tuning, motion, look, &game->clock, &view)
            : kind == 1 ? tread_orbit_view(camera, tuning, motion, look, &game->clock, game->query,
                                           filter, &view)
                        : tread_chase_view(camera, tuning, motion, mode, &game->clock, game->query,
                                           filter, &view));
    expect_finite(view.pose);
}

static void use_smoothing(Game *game) {
    const TreadMotion *motion = any_motion(game);
    TreadCorrection *correction = &game->correction;
    TreadRemote *remote = &game->remote;
    TreadMotion shown = {0};
    switch (choose(&game->fuzz, 5)) {
    case 0:
        ATTEMPT(*correction,
                tread_correction_add(correction, motion, any_motion(game), &game->clock));
        break;
    case 1:
        ATTEMPT(*correction, tread_correction_view(correction, motion, &game->clock, &shown));
        break;
    case 2:
        ATTEMPT(*remote, tread_remote_add(remote, choose(&game->fuzz, 256) - 16, motion));
        break;
    case 3:
        ATTEMPT(*remote, tread_remote_view(remote, &game->clock, &shown));
        break;
    default:
        correction->rate = any_size(&game->fuzz);
        correction->largest = any_size(&game->fuzz);
        remote->delay = any_size(&game->fuzz);
    }
    expect_finite(shown.current);
}

static TreadSubject any_subject(Game *game) {
    FuzzInput *fuzz = &game->fuzz;
    const unsigned choice = choose(fuzz, 8);
    TreadSubject subject = choice % 2 ? tread_hover_subject(&game->hover, &game->hover_tuning)
                                      : tread_walker_subject(&game->walker, &game->walker_tuning);
    if (choice == 6) {
        subject.velocity = any_vector(fuzz);
        subject.drift = any_vector(fuzz);
        subject.radius = any_size(fuzz);
        subject.gait = (TreadGait)choose(fuzz, 16);
        subject.ground.touching = choose(fuzz, 2);
    } else if (choice == 7) {
        subject.motion.previous = any_pose(fuzz);
        subject.motion.current = any_pose(fuzz);
        subject.motion.height = any_size(fuzz);
        subject.motion.ground_distance = any_number(fuzz);
        subject.motion.step_offset = any_number(fuzz);
        subject.motion.tuck_offset = any_number(fuzz);
    }
    return subject;
}

static void use_follow_camera(Game *game) {
    FuzzInput *fuzz = &game->fuzz;
    TreadFollowCamera *camera = &game->follow;
    const TreadSubject subject = any_subject(game);
    if (choose(fuzz, 4) == 3) {
        camera->look = any_look(fuzz);
        camera->zoom = any_size(fuzz);
        camera->filter = any_filter(fuzz);
        camera->is_recentring = choose(fuzz, 2);
    }
    TreadView view;
    if (ATTEMPT(*camera, tread_follow_view(camera, &game->camera_tuning, &subject, &game->clock,
                                           game->query, &view))) {
        expect_finite(view.pose);
        EXPECT(isfinite(camera->boom) && isfinite(tread_follow_steering(camera).yaw));
    }
}

static void use_figure(Game *game) {
    TreadFigure *figure = &game->figure;
    const TreadSubject subject = any_subject(game);
    const TreadVec3 foot = any_vector(&game->fuzz);
    ATTEMPT(*figure, tread_figure_update(figure, &game->camera_tuning, &subject, &game->clock));
    expect_finite(figure->pose);
    EXPECT(is_finite(figure->velocity) && isfinite(figure->height + figure->air_time));
    EXPECT(figure->stride_phase >= 0 && figure->stride_phase <= 1);
    TreadHit hit = {0};
    ATTEMPT(hit, tread_figure_foothold(figure, foot, game->query, any_filter(&game->fuzz), &hit));
    expect_sound_hit(&hit);
}

static void advance_clock(Game *game) {
    const TreadClock *clock = &game->clock;
    EXPECT(tread_clock_advance(&game->clock, any_dt(&game->fuzz)) >= 0);
    const TreadMotion *motion = any_motion(game);
    EXPECT(is_finite(tread_motion_position(motion, clock)));
    expect_finite(tread_motion_pose(motion, clock));
    TreadBody body;
    if (is_ok(tread_world_get(game->world, any_id(&game->fuzz), &body))) {
        expect_finite(tread_body_pose(&body, clock));
    }
}

void use_views(Game *game) {
    const unsigned choice = choose(&game->fuzz, 14);
    if (choice < 3) {
        use_camera(game, choice);
    } else if (choice < 6) {
        use_smoothing(game);
    } else if (choice < 9) {
        use_follow_camera(game);
    } else if (choice < 11) {
        use_figure(game);
    } else if (choice < 13) {
        advance_clock(game);
    } else {
        game->clock = tread_clock(1 / any_dt(&game->fuzz));
    }
}
