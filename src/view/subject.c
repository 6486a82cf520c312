#include "view/subject.h"
#include "base/status.h"

/* The largest radius of a subject, in m. */
#define MAX_RADIUS 1000

TreadSubject tread_walker_subject(const TreadWalker *walker, const TreadWalkerTuning *tuning) {
    if (walker == NULL || tuning == NULL) {
        return (TreadSubject){0};
    }
    return (TreadSubject){.motion = walker->motion,
                          .velocity = walker->mover.velocity,
                          .drift = walker->mover.ride.drift,
                          .ground = walker->mover.ground,
                          .radius = tuning->radius,
                          .gait = walker->gait};
}

TreadSubject tread_hover_subject(const TreadHover *hover, const TreadHoverTuning *tuning) {
    if (hover == NULL || tuning == NULL) {
        return (TreadSubject){0};
    }
    const Vec3 moved = vec_sub(hover->motion.current.position, hover->motion.previous.position);
    const double dt = hover->forces.dt;
    return (TreadSubject){.motion = hover->motion,
                          .velocity =
                              dt > 0 ? vec_sub(vec_scale(moved, 1 / dt), hover->drift) : vec_all(0),
                          .drift = hover->drift,
                          .ground = hover->ground,
                          .radius = tuning->radius,
                          .gait = hover->gait};
}

TreadStatus tr_check_subject(const TreadSubject *subject) {
    REQUIRE(subject);
    if (!vec_is_valid(subject->velocity) || !vec_is_valid(subject->drift)) {
        return bad_value("the subject's velocity and drift" MUST_BE_FINITE);
    }
    if (!within(subject->radius, 0, MAX_RADIUS) || subject->motion.height < 0) {
        return bad_value(
            "the subject's radius must be from 0 to 1,000 m, and its height at least 0");
    }
    return success();
}

Vec3 tr_platform_lead(const TreadSubject *subject, const TreadClock *clock) {
    const double time = subject->ground.touching ? (1 - clock->blend) * clock->tick_seconds : 0;
    return vec_scale(subject->drift, time);
}
