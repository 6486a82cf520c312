#include "box3d/shapes.h"

#include <string.h>

#define BUFFER_TRIANGLES 32

typedef struct TriangleBuffer {
    TreadSink *sink;
    b3Vec3 corners[3 * BUFFER_TRIANGLES];
    size_t count;
} TriangleBuffer;

static bool flush(TriangleBuffer *buffer) {
    const uint32_t count = (uint32_t)buffer->count;
    buffer->count = 0;
    return tread_sink_triangles(buffer->sink, (const float *)buffer->corners, count);
}

static bool add_triangle(b3Vec3 a, b3Vec3 b, b3Vec3 c, int index, void *context) {
    (void)index;
    TriangleBuffer *buffer = context;
    memcpy(buffer->corners + 3 * buffer->count++, (b3Vec3[]){a, b, c}, 3 * sizeof a);
    return buffer->count < BUFFER_TRIANGLES || flush(buffer);
}

/* Exactly one of `mesh` and `field` is NULL. */
static bool give_triangles(const b3Mesh *mesh, const b3HeightFieldData *field,
                           const TreadBody *body, TreadSink *sink) {
    TreadBox local_box;
    if (!tread_sink_mesh(sink, body, (TreadVec3){1, 1, 1}, &local_box)) {
        return false;
    }
    if (!tread_sink_wants_triangles(sink)) {
        return true;
    }
    const b3AABB bounds = {to_box3d(local_box.min), to_box3d(local_box.max)};
    TriangleBuffer buffer;
    buffer.sink = sink;
    buffer.count = 0;
    if (mesh != NULL) {
        b3QueryMesh(mesh, bounds, add_triangle, &buffer);
    } else {
        b3QueryHeightField(field, bounds, add_triangle, &buffer);
    }
    return flush(&buffer);
}

static bool give_hull(const b3HullData *hull, const TreadBody *body, TreadSink *sink) {
    const b3HullHalfEdge *edges = b3GetHullEdges(hull);
    uint32_t corners[3 * 2 * B3_MAX_HULL_VERTICES];
    TreadConvex convex =
        tread_hull((const float *)b3GetHullPoints(hull), (uint32_t)hull->vertexCount);
    convex.faces = corners;
    for (int face = 0; face < hull->faceCount; face++) {
        const b3HullHalfEdge *first = &edges[b3GetHullFaces(hull)[face].edge];
        for (const b3HullHalfEdge *edge = &edges[first->next]; &edges[edge->next] != first;
             edge = &edges[edge->next]) {
            const uint32_t triangle[3] = {first->origin, edge->origin, edges[edge->next].origin};
            memcpy(corners + 3 * (size_t)convex.face_count++, triangle, sizeof triangle);
        }
    }
    return tread_sink_convex(sink, body, &convex);
}

static bool give_capsule(b3Capsule capsule, const TreadBody *body, TreadSink *sink) {
    static const uint32_t face[] = {0, 1, 1};
    const b3Vec3 ends[] = {capsule.center1, capsule.center2};
    const TreadConvex convex = {(const float *)ends, face, 2, 1, {1, 1, 1}, capsule.radius};
    return tread_sink_convex(sink, body, &convex);
}

static bool give_sphere(b3Sphere sphere, const TreadBody *body, TreadSink *sink) {
    return give_capsule((b3Capsule){sphere.center, sphere.center, sphere.radius}, body, sink);
}

bool tr_box3d_give(b3ShapeId shape, const TreadBody *body, TreadSink *sink) {
    switch (b3Shape_GetType(shape)) {
    case b3_sphereShape:
        return give_sphere(b3Shape_GetSphere(shape), body, sink);
    case b3_capsuleShape:
        return give_capsule(b3Shape_GetCapsule(shape), body, sink);
    case b3_hullShape:
        return give_hull(b3Shape_GetHull(shape), body, sink);
    case b3_meshShape: {
        const b3Mesh mesh = b3Shape_GetMesh(shape);
        return give_triangles(&mesh, NULL, body, sink);
    }
    case b3_heightShape:
        return give_triangles(NULL, b3Shape_GetHeightField(shape), body, sink);
    default:
        return tread_sink_fail(sink,
                               "a Box3D shape here is of a type that the adapter does not know");
    }
}

typedef struct CompoundQuery {
    const TreadBody *body;
    TreadSink *sink;
    bool should_continue;
} CompoundQuery;

static bool give_child_shape(b3ChildShape child, const TreadBody *body, TreadSink *sink) {
    switch (child.type) {
    case b3_sphereShape:
        return give_sphere(child.sphere, body, sink);
    case b3_capsuleShape:
        return give_capsule(child.capsule, body, sink);
    case b3_hullShape:
        return give_hull(child.hull, body, sink);
    default:
        return give_triangles(&child.mesh, NULL, body, sink);
    }
}

static bool visit_child(const b3CompoundData *compound, int index, void *context) {
    CompoundQuery *query = context;
    const b3ChildShape child = b3GetCompoundChild(compound, index);
    const b3Quat q = child.transform.q;
    const TreadPose pose = {from_box3d(child.transform.p), {q.v.x, q.v.y, q.v.z, q.s}};
    query->should_continue =
        tread_sink_place(query->sink, pose) && give_child_shape(child, query->body, query->sink);
    return query->should_continue;
}

bool tr_box3d_give_compound(const b3CompoundData *compound, const TreadBody *body,
                            const TreadBox *box, TreadSink *sink) {
    if (compound == NULL) {
        return tread_sink_fail(sink, "a Box3D shape here is a baked compound: give "
                                     "tread_box3d_wrap a compound_of that returns its data");
    }
    const b3Transform pose = {to_box3d(body->pose.position),
                              to_box3d_rotation(body->pose.rotation)};
    const b3AABB bounds =
        b3AABB_Transform(b3InvertTransform(pose), (b3AABB){to_box3d(box->min), to_box3d(box->max)});
    CompoundQuery query = {body, sink, true};
    b3QueryCompound(compound, bounds, visit_child, &query);
    return query.should_continue;
}
