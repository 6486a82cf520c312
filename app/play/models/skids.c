#include "play/models/skids.h"

/* A mark starts at MIN_SLIP and is darkest from FULL_SLIP. Both are in m/s. */
#define MIN_SLIP 1.5
#define FULL_SLIP 6.0

/* Half a mark's width, and its height over the road, as fractions of the wheel's radius. */
#define HALF_WIDTH 0.35
#define HEIGHT_OVER_ROAD 0.04

#define SKID_COLOR 0x10121600U
#define MAX_ALPHA 130

void skids_update(Skids *skids, size_t racer, const TreadCarView *view, double wheel_radius) {
    const TreadQuat rotation = view->pose.rotation;
    const TreadVec3 down =
        tread_rotate(rotation, tread_vec3(0, (HEIGHT_OVER_ROAD - 1) * wheel_radius, 0));
    const TreadVec3 across = tread_rotate(rotation, tread_vec3(HALF_WIDTH * wheel_radius, 0, 0));
    for (int i = 0; i < 4; i++) {
        const TreadWheel *wheel = &view->wheels[i];
        const TreadVec3 contact = tread_add(wheel->pose.position, down);
        const TyreEdge now = {tread_sub(contact, across), tread_add(contact, across)};
        const bool is_sliding = wheel->slip > MIN_SLIP;
        if (is_sliding && skids->was_sliding[racer][i]) {
            skids->marks[skids->count++ % MAX_SKIDS] =
                (Skid){skids->last[racer][i], now, fmin(wheel->slip / FULL_SLIP, 1)};
        }
        skids->last[racer][i] = now;
        skids->was_sliding[racer][i] = is_sliding;
    }
}

void draw_skids(VertexBatch *batch, const Skids *skids) {
    for (size_t i = 0; i < skids->count && i < MAX_SKIDS; i++) {
        const Skid *mark = &skids->marks[i];
        const TreadVec3 corners[6] = {mark->from.left, mark->from.right, mark->to.right,
                                      mark->from.left, mark->to.right,   mark->to.left};
        for (int k = 0; k < 6; k++) {
            batch_add_vertex(batch, corners[k], tread_vec3(0, 0, 0),
                             SKID_COLOR | (uint32_t)(MAX_ALPHA * mark->strength));
        }
    }
}
