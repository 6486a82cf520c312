/* Creating and destroying meshes, and gathering from them. */
#include "world/mesh.h"
#include "base/status.h"

#include <string.h>

#define VERTEX_BYTES (3 * sizeof(float))

/* A pack's last array is read eight floats wide, so the coordinates end with spare floats. */
static size_t coordinate_count(const Bvh *bvh) { return 9 * (size_t)bvh->triangle_count + LANES; }

static bool is_indexed(const TreadTriangles *source) {
    return source->indices16 != NULL || source->indices32 != NULL;
}

static uint32_t corner_count(const TreadTriangles *source) {
    return is_indexed(source) ? source->index_count : source->vertex_count;
}

static uint32_t vertex_of(const TreadTriangles *source, size_t corner) {
    if (source->indices32 != NULL) {
        return source->indices32[corner];
    }
    return source->indices16 != NULL ? source->indices16[corner] : (uint32_t)corner;
}

/* The vertex is read with memcpy, since the vertex stride need not keep floats aligned. */
static Vec3 read_corner(const TreadTriangles *source, size_t corner) {
    const size_t stride = source->vertex_stride != 0 ? source->vertex_stride : VERTEX_BYTES;
    float point[3];
    memcpy(point, (const char *)source->vertices + stride * vertex_of(source, corner),
           sizeof point);
    return vec_load(point);
}

static TreadStatus check_layout(const TreadTriangles *triangles) {
    if (triangles->vertex_count > 0) {
        REQUIRE(triangles->vertices);
    }
    if (triangles->vertex_stride != 0 && triangles->vertex_stride < VERTEX_BYTES) {
        return bad_value("vertex_stride is in bytes, and must be 0 or at least 12");
    }
    if (triangles->indices16 != NULL && triangles->indices32 != NULL) {
        return bad_value("give indices16 or indices32, not both");
    }
    if (is_indexed(triangles) != (triangles->index_count > 0) && triangles->vertex_count > 0) {
        return bad_value("an index array and index_count must be given together");
    }
    if (corner_count(triangles) % 3 != 0) {
        return bad_value("index_count, or vertex_count without indices, must be a multiple of 3");
    }
    if (corner_count(triangles) / 3 > MAX_MESH_TRIANGLES) {
        return failure(TREAD_LIMIT, "a mesh has more than the limit of 100 million triangles");
    }
    return success();
}

/* Checks every corner, and finds the bounds of each triangle and of the mesh. */
static TreadStatus compute_bounds(TreadMesh *mesh, const TreadTriangles *source, BvhItem *items) {
    for (uint32_t i = 0; i < mesh->bvh.triangle_count; i++) {
        TreadBox box = box_empty();
        for (size_t corner = 3 * (size_t)i; corner < 3 * (size_t)i + 3; corner++) {
            if (vertex_of(source, corner) >= source->vertex_count) {
                return bad_geometry(corner, "an index is beyond the last vertex");
            }
            const Vec3 point = read_corner(source, corner);
            if (!vec_is_valid(point)) {
                return bad_geometry(vertex_of(source, corner), "a vertex" MUST_BE_FINITE);
            }
            box = box_with(box, point);
        }
        items[i].triangle = i;
        vec_store(items[i].box.min, box.min);
        vec_store(items[i].box.max, box.max);
        mesh->bounds = i > 0 ? box_union(mesh->bounds, box) : box;
    }
    return success();
}

static void pack_leaf(Bvh *bvh, const TreadTriangles *source, const BvhItem *items, uint32_t leaf) {
    const size_t count = child_triangles(leaf);
    float *coordinates = bvh->coordinates + 9 * (size_t)child_index(leaf);
    for (size_t i = 0; i < 3 * count; i++) {
        const size_t triangle = items[child_index(leaf) + i / 3].triangle;
        pack_set_corner(coordinates, count, i, read_corner(source, 3 * triangle + i % 3));
    }
}

static TreadStatus fill_bvh(TreadMesh *mesh, const TreadTriangles *source, BvhItem *items) {
    Bvh *bvh = &mesh->bvh;
    TRY(compute_bounds(mesh, source, items));
    bvh->coordinates = tr_allocate(&mesh->allocator, coordinate_count(bvh), sizeof(float));
    if (bvh->coordinates == NULL || !tr_bvh_build(bvh, items, &mesh->allocator)) {
        return no_memory();
    }
    memset(bvh->coordinates + coordinate_count(bvh) - LANES, 0, LANES * sizeof(float));
    for (size_t i = 0; i < (size_t)bvh->node_count * LANES; i++) {
        const uint32_t child = bvh->nodes[i / LANES].children[i % LANES];
        if (child_triangles(child) > 0) {
            pack_leaf(bvh, source, items, child);
        }
    }
    return success();
}

/* The mesh can be destroyed at any point while it is being filled. */
static TreadStatus create_empty_mesh(const TreadAllocator *allocator, TreadMesh **mesh) {
    TreadAllocator chosen;
    TRY(tr_choose_allocator(allocator, &chosen));
    *mesh = tr_allocate(&chosen, 1, sizeof **mesh);
    if (*mesh == NULL) {
        return no_memory();
    }
    **mesh = (TreadMesh){.allocator = chosen};
    return success();
}

TreadStatus tread_mesh_create(const TreadTriangles *triangles, const TreadAllocator *allocator,
                              TreadMesh **mesh) {
    REQUIRE(triangles);
    REQUIRE(mesh);
    TRY(check_layout(triangles));
    TreadMesh *created = NULL;
    TRY(create_empty_mesh(allocator, &created));
    created->bvh.triangle_count = corner_count(triangles) / 3;
    BvhItem *items = tr_allocate(&created->allocator, created->bvh.triangle_count, sizeof *items);
    const TreadStatus status = items != NULL ? fill_bvh(created, triangles, items) : no_memory();
    tr_release(&created->allocator, items, created->bvh.triangle_count, sizeof *items);
    if (status.code == TREAD_OK) {
        *mesh = created;
    } else {
        tread_mesh_destroy(created);
    }
    return status;
}

TreadStatus tread_mesh_create_height_field(const TreadHeightField *field,
                                           const TreadAllocator *allocator, TreadMesh **mesh) {
    REQUIRE(field);
    REQUIRE(mesh);
    TreadBox bounds;
    TRY(tr_check_height_field(field, &bounds));
    TreadMesh *created = NULL;
    TRY(create_empty_mesh(allocator, &created));
    created->bounds = bounds;
    if (!tr_height_field_copy(&created->height_field, field, &created->allocator)) {
        tread_mesh_destroy(created);
        return no_memory();
    }
    *mesh = created;
    return success();
}

void tread_mesh_destroy(TreadMesh *mesh) {
    if (mesh != NULL) {
        const TreadAllocator allocator = mesh->allocator;
        tr_release(&allocator, mesh->bvh.node_memory, nodes_allocated(&mesh->bvh), sizeof(BvhNode));
        tr_release(&allocator, mesh->bvh.coordinates, coordinate_count(&mesh->bvh), sizeof(float));
        tr_height_field_release(&mesh->height_field, &allocator);
        tr_release(&allocator, mesh, 1, sizeof *mesh);
    }
}

bool tr_mesh_gather(const TreadMesh *mesh, const TreadBox *box, TreadSink *sink) {
    if (mesh->height_field.heights != NULL) {
        return tr_height_field_gather(&mesh->height_field, box, sink);
    }
    const FloatBox query_box = float_box(*box);
#if TREAD_X86
    if (sink->query->simd == TREAD_SIMD_AVX2) {
        return tr_bvh_gather_avx2(&mesh->bvh, &query_box, sink);
    }
    if (sink->query->simd == TREAD_SIMD_SSE2) {
        return tr_bvh_gather_sse2(&mesh->bvh, &query_box, sink);
    }
#elif TREAD_NEON
    if (sink->query->simd == TREAD_SIMD_NEON) {
        return tr_bvh_gather_neon(&mesh->bvh, &query_box, sink);
    }
#elif TREAD_WASM
    if (sink->query->simd == TREAD_SIMD_WASM) {
        return tr_bvh_gather_wasm(&mesh->bvh, &query_box, sink);
    }
#endif
    return tr_bvh_gather_plain(&mesh->bvh, &query_box, sink);
}
