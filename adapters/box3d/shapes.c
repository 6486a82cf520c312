#include "box3d/shapes.h"

#include <string.h>
#include <tread/vector.h>

#define BUFFER_TRIANGLES 32

/* A triangle mesh or a height field, with what picks each triangle's material. */
typedef struct Triangles {
    b3Mesh mesh; /* Its `data` is NULL for a height field. */
    const b3HeightFieldData *field;
    const int *palette; /* For a compound's child, the compound's material for each of its own. */
    int material_count;
} Triangles;

static Triangles triangles_of_shape(const Box3dShape *shape) {
    Triangles triangles = {.material_count = shape->material_count};
    if (b3Shape_GetType(shape->id) == b3_meshShape) {
        triangles.mesh = b3Shape_GetMesh(shape->id);
    } else {
        triangles.field = b3Shape_GetHeightField(shape->id);
    }
    return triangles;
}

static Triangles triangles_of_child(const Box3dShape *shape, const b3ChildShape *child) {
    return (Triangles){child->mesh, NULL, child->materialIndices, shape->material_count};
}

/* A height field has a material for each cell, which is two triangles. Box3D takes an index that is
 * out of range as the last. */
static int material_at(const Triangles *triangles, int index) {
    const uint8_t *indices = triangles->field != NULL
                                 ? b3GetHeightFieldMaterialIndices(triangles->field)
                                 : b3GetMeshMaterialIndices(triangles->mesh.data);
    int material = indices != NULL ? indices[triangles->field != NULL ? index / 2 : index] : 0;
    if (triangles->palette != NULL) {
        material = triangles->palette[b3MinInt(material, B3_MAX_COMPOUND_MESH_MATERIALS - 1)];
    }
    return b3ClampInt(material, 0, triangles->material_count - 1);
}

static int material_of_convex(const Box3dShape *shape, const b3ChildShape *child) {
    return b3ClampInt(child->materialIndices[0], 0, shape->material_count - 1);
}

static void visit_triangles(const Triangles *triangles, b3AABB bounds, b3MeshQueryFcn *visit,
                            void *context) {
    if (triangles->field != NULL) {
        b3QueryHeightField(triangles->field, bounds, visit, context);
    } else {
        b3QueryMesh(&triangles->mesh, bounds, visit, context);
    }
}

static b3AABB local_bounds(b3ShapeId shape, const TreadBox *box) {
    const b3WorldTransform pose = b3Body_GetTransform(b3Shape_GetBody(shape));
    const TreadVec3 origin = {pose.p.x, pose.p.y, pose.p.z};
    return b3AABB_Transform(
        b3InvertTransform((b3Transform){{0, 0, 0}, pose.q}),
        (b3AABB){to_box3d(tread_sub(box->min, origin)), to_box3d(tread_sub(box->max, origin))});
}

typedef struct MaterialQuery {
    const Box3dShape *shape;
    b3AABB bounds; /* The box, in the body's coordinates. */
    uint8_t *used;
    Triangles triangles; /* The mesh that is being searched. */
} MaterialQuery;

static void mark_material(uint8_t *used, int material) {
    used[material / 8] |= (uint8_t)(1 << material % 8);
}

static bool mark_triangle(b3Vec3 a, b3Vec3 b, b3Vec3 c, int index, void *context) {
    (void)a, (void)b, (void)c;
    const MaterialQuery *query = context;
    mark_material(query->used, material_at(&query->triangles, index));
    return true;
}

static bool mark_child(const b3CompoundData *compound, int index, void *context) {
    MaterialQuery query = *(const MaterialQuery *)context;
    const b3ChildShape child = b3GetCompoundChild(compound, index);
    if (child.type == b3_meshShape) {
        query.triangles = triangles_of_child(query.shape, &child);
        visit_triangles(&query.triangles,
                        b3AABB_Transform(b3InvertTransform(child.transform), query.bounds),
                        mark_triangle, &query);
    } else {
        mark_material(query.used, material_of_convex(query.shape, &child));
    }
    return true;
}

void tr_box3d_find_materials(const Box3dShape *shape, const TreadBox *box, uint8_t *used) {
    const b3ShapeType type = b3Shape_GetType(shape->id);
    MaterialQuery query = {shape, local_bounds(shape->id, box), .used = used};
    if (type == b3_meshShape || type == b3_heightShape) {
        query.triangles = triangles_of_shape(shape);
        visit_triangles(&query.triangles, query.bounds, mark_triangle, &query);
    } else if (shape->compound != NULL) {
        b3QueryCompound(shape->compound, query.bounds, mark_child, &query);
    } else {
        mark_material(used, 0);
    }
}

typedef struct TriangleBuffer {
    TreadSink *sink;
    const Triangles *source;
    int material;
    b3Vec3 corners[3 * BUFFER_TRIANGLES];
    size_t count;
} TriangleBuffer;

static bool flush(TriangleBuffer *buffer) {
    const uint32_t count = (uint32_t)buffer->count;
    buffer->count = 0;
    return tread_sink_triangles(buffer->sink, (const float *)buffer->corners, count);
}

static bool add_triangle(b3Vec3 a, b3Vec3 b, b3Vec3 c, int index, void *context) {
    TriangleBuffer *buffer = context;
    if (material_at(buffer->source, index) == buffer->material) {
        memcpy(buffer->corners + 3 * buffer->count++, (b3Vec3[]){a, b, c}, 3 * sizeof a);
    }
    return buffer->count < BUFFER_TRIANGLES || flush(buffer);
}

static bool give_triangles(Triangles triangles, int material, const TreadBody *body,
                           TreadSink *sink) {
    TreadBox local_box;
    if (!tread_sink_mesh(sink, body, (TreadVec3){1, 1, 1}, &local_box)) {
        return false;
    }
    if (!tread_sink_wants_triangles(sink)) {
        return true;
    }
    TriangleBuffer buffer;
    buffer.sink = sink;
    buffer.source = &triangles;
    buffer.material = material;
    buffer.count = 0;
    visit_triangles(&triangles, (b3AABB){to_box3d(local_box.min), to_box3d(local_box.max)},
                    add_triangle, &buffer);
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

typedef struct CompoundQuery {
    const Box3dShape *shape;
    int material;
    const TreadBody *body;
    TreadSink *sink;
    bool should_continue;
} CompoundQuery;

static bool give_child_shape(const CompoundQuery *query, const b3ChildShape *child) {
    switch (child->type) {
    case b3_sphereShape:
        return give_sphere(child->sphere, query->body, query->sink);
    case b3_capsuleShape:
        return give_capsule(child->capsule, query->body, query->sink);
    case b3_hullShape:
        return give_hull(child->hull, query->body, query->sink);
    default:
        return give_triangles(triangles_of_child(query->shape, child), query->material, query->body,
                              query->sink);
    }
}

static bool give_child(const b3CompoundData *compound, int index, void *context) {
    CompoundQuery *query = context;
    const b3ChildShape child = b3GetCompoundChild(compound, index);
    if (child.type == b3_meshShape || material_of_convex(query->shape, &child) == query->material) {
        const b3Quat q = child.transform.q;
        const TreadPose pose = {from_box3d(child.transform.p), {q.v.x, q.v.y, q.v.z, q.s}};
        query->should_continue =
            tread_sink_place(query->sink, pose) && give_child_shape(query, &child);
    }
    return query->should_continue;
}

static bool give_compound(CompoundQuery query, const TreadBox *box) {
    if (query.shape->compound == NULL) {
        return tread_sink_fail(query.sink, "a Box3D shape here is a baked compound: give "
                                           "tread_box3d_wrap a compound_of that returns its data");
    }
    b3QueryCompound(query.shape->compound, local_bounds(query.shape->id, box), give_child, &query);
    return query.should_continue;
}

/* A convex shape has only its first material, however many it was made with. */
bool tr_box3d_give(const Box3dShape *shape, int material, const TreadBody *body,
                   const TreadBox *box, TreadSink *sink) {
    switch (b3Shape_GetType(shape->id)) {
    case b3_sphereShape:
        return material > 0 || give_sphere(b3Shape_GetSphere(shape->id), body, sink);
    case b3_capsuleShape:
        return material > 0 || give_capsule(b3Shape_GetCapsule(shape->id), body, sink);
    case b3_hullShape:
        return material > 0 || give_hull(b3Shape_GetHull(shape->id), body, sink);
    case b3_meshShape:
    case b3_heightShape:
        return give_triangles(triangles_of_shape(shape), material, body, sink);
    case b3_compoundShape:
        return give_compound((CompoundQuery){shape, material, body, sink, true}, box);
    default:
        return tread_sink_fail(sink,
                               "a Box3D shape here is of a type that the adapter does not know");
    }
}
