/* What must hold of any status and of any call's results. */
#include "calls.h"

bool is_ok(TreadStatus status) {
    EXPECT((unsigned)status.code <= TREAD_BAD_ENCODING);
    EXPECT(status.message != NULL && *status.message != '\0');
    return status.code == TREAD_OK;
}

void expect_ok(TreadStatus status, const char *file, int line) {
    if (!is_ok(status)) {
        fuzz_fail(status.message, file, line);
    }
}

bool is_finite(TreadVec3 vector) {
    return isfinite(vector.x) && isfinite(vector.y) && isfinite(vector.z);
}

void expect_finite(TreadPose pose) {
    const TreadQuat q = pose.rotation;
    EXPECT(is_finite(pose.position) && isfinite(q.x + q.y + q.z + q.w));
}

void expect_sound_hit(const TreadHit *hit) {
    EXPECT(hit->fraction >= 0 && hit->fraction <= 1);
    EXPECT(is_finite(hit->point) && is_finite(hit->normal));
    /* A cast of no length that starts inside a body has no normal. */
    EXPECT(hit->fraction == 0 || fabs(tread_length(hit->normal) - hit->found) < 1e-3);
}

void expect_sound_report(const TreadReport *report) {
    EXPECT(is_finite(report->velocity) && isfinite(report->land_speed) && report->land_speed >= 0);
    EXPECT(report->count <= TREAD_MAX_COLLISIONS);
    for (uint32_t i = 0; i < report->count; i++) {
        const TreadCollision *collision = &report->collisions[i];
        EXPECT(is_finite(collision->point) && isfinite(collision->speed));
        EXPECT(fabs(tread_length(collision->normal) - 1) < 1e-3);
    }
}
