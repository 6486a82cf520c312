#include "moves/probes/ground.h"
#include "mover/capsule.h"

TreadStatus tr_probe_ground(const MoverContext *context, Vec3 place, double lowest, double highest,
                            TreadHit *ground) {
    const TreadMover *mover = context->mover;
    const Axes axes = axes_of(mover->frame);
    const Vec3 start = vec_add(mover->position, axes_to_parent(&axes, at_height(place, highest)));
    const double span = max_d(highest - lowest, 0);
    TRY(tread_cast_ray(context->query, start, vec_scale(axes.y, -span), solid_filter(mover),
                       ground));
    ground->point = at_height(place, highest - ground->fraction * span);
    ground->normal = axes_to_local(&axes, ground->normal);
    if (!ground->found || ground->fraction == 0 ||
        ground->normal.y < walkable_y_of(&context->capsule)) {
        *ground = (TreadHit){.fraction = 1};
    }
    return success();
}
