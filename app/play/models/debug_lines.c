#include "play/models/debug_lines.h"

#define TRIANGLE_COLOR 0xFF40E0D0U

static const TreadVec3 NO_DETAIL = {0, 0, 0};

void add_line(VertexBatch *batch, TreadVec3 from, TreadVec3 to, uint32_t color) {
    batch_add_vertex(batch, from, NO_DETAIL, color);
    batch_add_vertex(batch, to, NO_DETAIL, color);
}

void outline_contact(VertexBatch *batch, TreadVec3 point, const TreadContact *contact,
                     uint32_t color) {
    if (!contact->touching) {
        return;
    }
    const TreadVec3 tip = tread_add(point, tread_scale(contact->normal, 0.6));
    for (int axis = 0; axis < 3; axis++) {
        const TreadVec3 arm = tread_scale(
            tread_cross(contact->normal, tread_vec3(axis == 0, axis == 1, axis == 2)), 0.1);
        add_line(batch, tread_sub(point, arm), tread_add(point, arm), color);
        add_line(batch, tread_sub(point, arm), tip, color);
        add_line(batch, tread_add(point, arm), tip, color);
    }
}

void outline_gathered(VertexBatch *batch, const TreadQuery *query) {
    TreadVec3 corners[3];
    for (uint32_t i = 0; tread_query_gathered(query, i, corners); i++) {
        for (int k = 0; k < 3; k++) {
            add_line(batch, corners[k], corners[(k + 1) % 3], TRIANGLE_COLOR);
        }
    }
}
