#include "mover/volumes.h"
#include "collide/gather.h"
#include "mover/capsule.h"
#include "mover/volume_sweep.h"

typedef struct VolumeSearch {
    const Region *region;
    const TreadMoverTuning *capsule;
    Vec3 from; /* Where the feet were at the start of the tick, in local coordinates. */
    TreadVolumes *volumes;
} VolumeSearch;

/* Returns the capsule as a rounded segment, for a test against one kind of volume. A ladder is held
 * by hands and feet, so its segment is wider and runs down to the feet. */
static Triangle segment_for(const TreadMoverTuning *capsule, TreadKind kind) {
    const bool is_ladder = kind == TREAD_KIND_LADDER;
    const Vec3 bottom = vec(0, is_ladder ? 0 : capsule->radius, 0);
    const Vec3 top = vec(0, capsule->height - capsule->radius, 0);
    return (Triangle){{bottom, top, top}, capsule->radius + (is_ladder ? LADDER_REACH : 0)};
}

Separation tr_ladder_gap(const TreadMoverTuning *capsule, const ConvexProxy *ladder) {
    const Triangle segment = segment_for(capsule, TREAD_KIND_LADDER);
    return tr_separation(ladder, &segment);
}

static TreadVisit *find_visit(TreadVolumes *volumes, const TreadBody *body) {
    for (TreadVisit *visit = volumes->visits; visit < volumes->visits + volumes->count; visit++) {
        if (visit->body == body->id && visit->kind == body->kind) {
            return visit;
        }
    }
    return NULL;
}

void tr_record_volume(TreadVolumes *volumes, const TreadBody *body, bool is_inside) {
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

bool tr_volume_matters(TreadVolumes *volumes, const TreadBody *body) {
    return !volumes->has_more || (volumes->kinds & body->kind) == 0 ||
           find_visit(volumes, body) != NULL;
}

static void sense_volume(void *user, const TreadBody *body, const ConvexProxy *shape) {
    const VolumeSearch *search = user;
    if (!tr_volume_matters(search->volumes, body)) {
        return;
    }
    const Triangle segment = segment_for(search->capsule, body->kind);
    SweptTriangle part = {segment, segment};
    for (int i = 0; i < 3; i++) {
        part.before.corners[i] = vec_add(segment.corners[i], search->from);
    }
    const VolumeTouch touch = tr_sweep_volume(search->region, body, shape, &part);
    if (touch != VOLUME_MISSED) {
        tr_record_volume(search->volumes, body, touch == VOLUME_ENTERED);
    }
}

void tr_begin_volume_update(TreadVolumes *volumes) {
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

/* Returns a box round the widest segment_for, which is a ladder's and reaches below the feet. */
static TreadBox search_bounds(const TreadMoverTuning *capsule) {
    const TreadBox box = upright_bounds(capsule->radius, capsule->height, vec_all(0));
    return box_expanded(box_with(box, vec(0, -capsule->radius, 0)), LADDER_REACH);
}

TreadStatus tr_visit_volumes(const MoverContext *context, uint32_t kinds, double reach,
                             VolumeCallback *callback, void *user) {
    const Region region =
        region_around(context->mover, box_expanded(search_bounds(&context->capsule), reach), kinds);
    return tr_visit(context->query, &region, &(Visitor){.visit_body = callback, .context = user});
}

TreadStatus tr_mover_sense(const MoverContext *context, Vec3 from) {
    TreadMover *mover = context->mover;
    tr_begin_volume_update(&mover->volumes);
    if (!scene_may_hold(context->query, TREAD_VOLUME_KINDS)) {
        return success();
    }
    Region region = region_around(mover, search_bounds(&context->capsule), TREAD_VOLUME_KINDS);
    VolumeSearch search = {&region, &context->capsule,
                           axes_to_local(&region.axes, vec_sub(from, mover->position)),
                           &mover->volumes};
    region.box = box_union(region.box, box_moved(region.box, search.from));
    return tr_visit(context->query, &region,
                    &(Visitor){.visit_body = sense_volume, .context = &search});
}
