#include "mover/volumes.h"
#include "mover/nearby.h"

typedef struct Sensing {
    const TreadMoverTuning *capsule;
    Vec3 from; /* in the capsule's frame */
    TreadVolumes *volumes;
} Sensing;

/* A ladder is held by hands and feet, so its test runs the capsule's whole height. */
static Triangle probe_of(const TreadMoverTuning *capsule, TreadKind kind) {
    const bool is_ladder = kind == TREAD_KIND_LADDER;
    const Vec3 bottom = vec(0, is_ladder ? 0 : capsule->radius, 0);
    const Vec3 top = vec(0, capsule->height - capsule->radius, 0);
    return (Triangle){{bottom, top, top}, capsule->radius + (is_ladder ? LADDER_REACH : 0)};
}

Separation tr_ladder_gap(const TreadMoverTuning *capsule, const ConvexProxy *ladder) {
    const Triangle probe = probe_of(capsule, TREAD_KIND_LADDER);
    return tr_separation(ladder, &probe);
}

/* The probe sweeps a parallelogram, which is two triangles. */
bool tr_was_passed(const ConvexProxy *shape, Triangle probe, Vec3 from) {
    const Vec3 bottom = vec_add(probe.corners[0], from);
    const Triangle near = {{probe.corners[0], probe.corners[1], bottom}, probe.radius};
    const Triangle far = {{bottom, probe.corners[1], vec_add(probe.corners[1], from)},
                          probe.radius};
    return tr_separation(shape, &near).distance <= 0 || tr_separation(shape, &far).distance <= 0;
}

static TreadVisit *find_visit(TreadVolumes *volumes, const TreadBody *body) {
    for (TreadVisit *visit = volumes->visits; visit < volumes->visits + volumes->count; visit++) {
        if (visit->body == body->id && visit->kind == body->kind) {
            return visit;
        }
    }
    return NULL;
}

void tr_note_visit(TreadVolumes *volumes, const TreadBody *body, bool is_inside) {
    TreadVisit *visit = find_visit(volumes, body);
    volumes->kinds |= is_inside ? body->kind : 0U;
    if (visit != NULL) {
        visit->has_left &= !is_inside;
        return;
    }
    volumes->has_more |= volumes->count == TREAD_MAX_VISITS;
    if (!volumes->has_more) {
        volumes->visits[volumes->count++] = (TreadVisit){body->id, body->kind, true, !is_inside};
    }
}

static void sense_volume(void *user, const TreadBody *body, const ConvexProxy *shape) {
    const Sensing *sensing = user;
    const Triangle probe = probe_of(sensing->capsule, body->kind);
    const double gap = tr_separation(shape, &probe).distance;
    if (gap <= 0 ||
        (gap < vec_length(sensing->from) && tr_was_passed(shape, probe, sensing->from))) {
        tr_note_visit(sensing->volumes, body, gap <= 0);
    }
}

void tr_age_visits(TreadVolumes *volumes) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < volumes->count; i++) {
        const TreadVisit visit = volumes->visits[i];
        volumes->visits[i] = (TreadVisit){0};
        if (!visit.has_left) {
            volumes->visits[kept++] = (TreadVisit){visit.body, visit.kind, false, true};
        }
    }
    volumes->count = kept;
    volumes->kinds = 0;
    volumes->has_more = false;
}

static TreadBox sensing_box(const TreadMoverTuning *capsule) {
    const TreadBox box = upright_bounds(capsule->radius, capsule->height, vec_all(0));
    return box_expanded(box_with(box, vec(0, -capsule->radius, 0)), LADDER_REACH);
}

TreadStatus tr_visit_volumes(const MoverContext *context, uint32_t kinds, double reach,
                             MeetVolume *meet, void *user) {
    const Region region =
        region_round(context->mover, box_expanded(sensing_box(&context->capsule), reach), kinds);
    return tr_visit(context->query, &region, &(Visitor){.visit_body = meet, .context = user});
}

TreadStatus tr_mover_sense(const MoverContext *context, Vec3 from) {
    TreadMover *mover = context->mover;
    tr_age_visits(&mover->volumes);
    if (!scene_may_hold(context->query, TREAD_VOLUME_KINDS)) {
        return success();
    }
    Region region = region_round(mover, sensing_box(&context->capsule), TREAD_VOLUME_KINDS);
    Sensing sensing = {&context->capsule,
                       axes_to_local(&region.axes, vec_sub(from, mover->position)),
                       &mover->volumes};
    region.box = box_union(region.box, box_moved(region.box, sensing.from));
    return tr_visit(context->query, &region,
                    &(Visitor){.visit_body = sense_volume, .context = &sensing});
}
