#include "play/figure/figure_model.h"
#include "play/figure/vectors.h"
#include "play/models/scenery.h"

enum { SKIN = 0xF4F4F0, DARK = 0x243044, TROUSERS = 0x4A5A78, WING = 0xF2C44C, ROPE = 0xC9985A };

/* A bone's mesh has SLICES slices round its axis, and CAP_RINGS rings on each cap. */
#define SLICES 12
#define CAP_RINGS 4
#define RINGS (2 * CAP_RINGS + 2)

#define ROPE_PIECES 12
#define ROPE_RADIUS 0.018

/* Where the figure's triangles go, and what multiplies their radii. */
typedef struct Pen {
    VertexBatch *batch;
    double scale;
} Pen;

/* Draws a capsule that tapers from one radius to another. An alpha of 0 keeps the grid off it. */
static void draw_bone(Pen pen, TreadVec3 from, double from_radius, TreadVec3 to, double to_radius,
                      uint32_t color) {
    static const int corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    const TreadVec3 axis = direction_of(tread_sub(to, from));
    const TreadVec3 u = direction_of(
        tread_cross(axis, fabs(axis.x) < 0.7 ? tread_vec3(1, 0, 0) : tread_vec3(0, 1, 0)));
    const TreadVec3 v = tread_cross(axis, u);
    TreadVec3 normals[RINGS][SLICES];
    for (int ring = 0; ring < RINGS; ring++) {
        const double up = TREAD_PI / 2 * (ring - CAP_RINGS - (ring > CAP_RINGS)) / CAP_RINGS;
        for (int slice = 0; slice < SLICES; slice++) {
            const double around = 2 * TREAD_PI * slice / SLICES;
            const TreadVec3 out =
                tread_add(tread_scale(u, cos(around)), tread_scale(v, sin(around)));
            normals[ring][slice] = tread_add(tread_scale(out, cos(up)), tread_scale(axis, sin(up)));
        }
    }
    for (int i = 0; i < (RINGS - 1) * SLICES * 6; i++) {
        const int ring = i / (6 * SLICES) + corners[i % 6][1];
        const TreadVec3 normal = normals[ring][(i / 6 + corners[i % 6][0]) % SLICES];
        const double radius = pen.scale * (ring > CAP_RINGS ? to_radius : from_radius);
        batch_add_vertex(pen.batch,
                         tread_add(ring > CAP_RINGS ? to : from, tread_scale(normal, radius)),
                         normal, color << 8U);
    }
}

static void draw_ball(Pen pen, TreadVec3 centre, double radius, uint32_t color) {
    draw_bone(pen, centre, radius, centre, radius, color);
}

/* A wing is a sheet from the arm to the leg, which opens outward from the body. */
static void draw_wing(VertexBatch *batch, const Limb *arm, const Limb *leg, double openness) {
    const TreadVec3 fan[] = {arm->root, point_between(arm->root, arm->joint, openness),
                             point_between(arm->root, arm->end, openness),
                             point_between(leg->root, leg->joint, openness)};
    for (int i = 0; i < 3; i++) {
        draw_triangle(batch, (TreadVec3[]){leg->root, fan[i], fan[i + 1]}, WING, WITHOUT_GRID);
    }
}

static void draw_side(Pen pen, const Skeleton *skeleton, int side, uint32_t shirt) {
    const Joints *joints = &skeleton->joints;
    const Limb *arm = &joints->arms[side];
    const Limb *leg = &joints->legs[side];
    const TreadVec3 chest =
        point_between(point_between(joints->neck, arm->root, 0.35), leg->root, 0.15);
    const TreadVec3 waist = point_between(point_between(joints->hips, leg->root, 0.4), chest, 0.25);
    draw_bone(pen, waist, 0.095, chest, 0.115, shirt);
    draw_bone(pen, arm->root, 0.062, arm->joint, 0.047, shirt);
    draw_bone(pen, arm->joint, 0.043, arm->end, 0.034, SKIN);
    draw_ball(pen, arm->end, 0.05, DARK);
    draw_bone(pen, leg->root, 0.092, leg->joint, 0.064, TROUSERS);
    draw_bone(pen, leg->joint, 0.062, leg->end, 0.044, TROUSERS);
    draw_bone(pen, joints->heels[side], FOOT_RADIUS, joints->toes[side], FOOT_RADIUS, SKIN);
    if (skeleton->posture.wings > 0.05) {
        draw_wing(pen.batch, arm, leg, skeleton->posture.wings);
    }
}

void draw_figure(VertexBatch *batch, const Skeleton *skeleton, uint32_t shirt) {
    const Joints *joints = &skeleton->joints;
    const Pen pen = {batch, skeleton->scale};
    const TreadVec3 across =
        tread_scale(tread_sub(joints->arms[RIGHT].root, joints->arms[LEFT].root), 0.09);
    for (int side = 0; side < SIDE_COUNT; side++) {
        draw_side(pen, skeleton, side, shirt);
    }
    draw_bone(pen, joints->neck, 0.05, joints->head, 0.045, SKIN);
    draw_ball(pen, joints->head, HEAD_RADIUS, SKIN);
    draw_bone(pen, tread_sub(joints->face, across), 0.06, tread_add(joints->face, across), 0.06,
              DARK);
}

/* A slack rope hangs as a parabola of its own length, but no lower than the figure's feet. */
void draw_rope(VertexBatch *batch, const Skeleton *skeleton, const TreadRope *rope) {
    if (rope->length == 0) {
        return;
    }
    const Joints *joints = &skeleton->joints;
    const TreadFigure *figure = &skeleton->figure;
    const Pen pen = {batch, skeleton->scale};
    const TreadVec3 middle = transform_point(figure->pose, tread_vec3(0, figure->height / 2, 0));
    const double span = tread_length(tread_sub(rope->anchor, middle));
    const bool is_swinging = figure->gait == TREAD_SWINGING && !figure->is_grounded;
    const double sag = is_swinging ? 0 : sqrt(3 * span * fmax(rope->length - span, 0) / 8);
    const TreadVec3 end = is_swinging ? joints->arms[LEFT].end : joints->hips;
    const double lowest = fmin(figure->pose.position.y + ROPE_RADIUS, rope->anchor.y);
    TreadVec3 last = rope->anchor;
    for (int i = 1; i <= ROPE_PIECES; i++) {
        const double t = (double)i / ROPE_PIECES;
        TreadVec3 point = point_between(rope->anchor, end, t);
        point.y = fmax(point.y - 4 * sag * t * (1 - t), lowest);
        draw_bone(pen, last, ROPE_RADIUS, point, ROPE_RADIUS, ROPE);
        last = point;
    }
    draw_ball(pen, rope->anchor, 0.08, DARK);
}
