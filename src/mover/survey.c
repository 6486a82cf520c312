#include "mover/survey.h"
#include "base/pose.h"

typedef struct Surveying {
    TreadBodyId carrier;
    Vec3 centre; /* in the world */
    double extent;
    Survey *survey;
} Surveying;

static void note_body(void *user, const TreadBody *body, const ConvexProxy *shape) {
    (void)shape;
    const Surveying *surveying = user;
    Survey *survey = surveying->survey;
    const bool is_carrier = body->id == surveying->carrier && body->id != TREAD_NO_BODY;
    if (is_carrier) {
        survey->has_carrier = true;
        survey->carrier = *body;
    }
    if (is_carrier || body->kind != TREAD_KIND_LADDER) {
        const Vec3 travel = vec_sub(body->pose.position, body->last_pose.position);
        const double arm = vec_length(vec_sub(surveying->centre, body->pose.position)) +
                           vec_length(travel) + surveying->extent;
        /* At its fastest, quat_nlerp turns at no more than this rate. */
        const double angle =
            4 * quat_half_sine(quat_delta(body->last_pose.rotation, body->pose.rotation));
        survey->fastest = max_d(survey->fastest, vec_length(travel) + angle * arm);
    }
}

TreadStatus tr_survey(TreadQuery *query, const Region *region, double extent, TreadBodyId carrier,
                      Survey *survey) {
    const Vec3 centre =
        vec_add(region->origin, axes_to_parent(&region->axes, box_centre(region->box)));
    survey->fastest = 0;
    survey->has_carrier = false;
    return tr_visit(
        query, region,
        &(Visitor){note_body, NULL, &(Surveying){carrier, centre, extent, survey}, true});
}
