#include "view/camera_sphere.h"

/* The sphere is halved at most this many times, to fit in a small body. */
#define MAX_HALVINGS 6

TreadStatus tr_fit_pivot(TreadQuery *query, TreadFilter filter, Vec3 middle, Vec3 *pivot,
                         double *radius) {
    const Vec3 to_pivot = vec_sub(*pivot, middle);
    for (int i = 0;; i++) {
        double fraction = 0;
        TRY(cast_camera_sphere(query, filter, *radius + SPHERE_MARGIN, middle, to_pivot,
                               &fraction));
        const TreadConvex sphere = tread_sphere(*radius + SPHERE_MARGIN / 2);
        uint32_t overlaps = 0;
        if (fraction == 0 && i < MAX_HALVINGS) {
            TRY(tread_overlap(query, &sphere, (TreadPose){middle, quat_identity()}, filter, NULL, 0,
                              &overlaps));
        }
        if (overlaps == 0) {
            *pivot = vec_add_scaled(middle, to_pivot, fraction);
            return success();
        }
        *radius /= 2;
    }
}
