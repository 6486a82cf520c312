/* Creating and destroying meshes. */
#include "world/mesh.h"
#include "base/status.h"

#include <string.h>

#define VERTEX_BYTES (3 * sizeof(float))

/* A material's index is one byte. */
#define MAX_MATERIALS 256U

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

static TreadStatus check_material(const TreadMaterial *table, uint32_t index) {
    const TreadMaterial *material = &table[index];
    if (!within(material->grip, 0, 100) || !within(material->drag, 0, 100)) {
        return bad_geometry(index, "a material's grip and drag must each be from 0 to 100");
    }
    /* A contact keeps only the surface id, and the rest is looked up by that id. */
    for (const TreadMaterial *other = table; other < material; other++) {
        if (other->surface == material->surface &&
            (other->grip != material->grip || other->drag != material->drag)) {
            return bad_geometry(index, "materials that differ must have different surface ids");
        }
    }
    return success();
}

/* Checks the materials of `count` triangles or cells. */
static TreadStatus check_materials(const TreadMaterials *materials, size_t count) {
    if (materials->table == NULL && materials->count == 0 && materials->indices == NULL) {
        return success();
    }
    REQUIRE(materials->table);
    if (materials->count == 0 || materials->count > MAX_MATERIALS) {
        return bad_value("a mesh's table of materials must have from 1 to the limit of 256");
    }
    for (uint32_t i = 0; i < materials->count; i++) {
        TRY(check_material(materials->table, i));
    }
    for (size_t i = 0; i < count; i++) {
        REQUIRE(materials->indices);
        if (materials->indices[i] >= materials->count) {
            return bad_geometry(i, "a material index is beyond the last material");
        }
    }
    return success();
}

/* Checks every corner, and finds the bounds of each triangle and of the mesh. */
static TreadStatus compute_bounds(TreadMesh *mesh, const TreadTriangles *source, BvhItem *items) {
    for (uint32_t i = 0; i < corner_count(source) / 3; i++) {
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

static TreadStatus fill_bvh(Bvh *bvh, const TreadTriangles *source, BvhItem *items, uint32_t count,
                            const TreadAllocator *allocator) {
    bvh->triangle_count = count;
    bvh->coordinates = tr_allocate(allocator, coordinate_count(bvh), sizeof(float));
    if (bvh->coordinates == NULL || !tr_bvh_build(bvh, items, allocator)) {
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

/* Moves the items that have one material to the front, and builds their section. */
static TreadStatus fill_section(TreadMesh *mesh, uint32_t index, const TreadTriangles *source,
                                const uint8_t *materials, BvhItem *items, const BvhItem *end) {
    MeshSection *section = &mesh->sections[index];
    uint32_t count = 0;
    for (BvhItem *at = items; at < end; at++) {
        const BvhItem item = *at;
        if (materials[item.triangle] == index) {
            *at = items[count];
            items[count++] = item;
            section->bounds =
                box_with(box_with(section->bounds, vec_load(item.box.min)), vec_load(item.box.max));
        }
    }
    return fill_bvh(&section->bvh, source, items, count, &mesh->allocator);
}

static TreadStatus fill_mesh(TreadMesh *mesh, const TreadTriangles *source,
                             const uint8_t *materials, BvhItem *items) {
    const uint32_t count = corner_count(source) / 3;
    const BvhItem *end = items + count;
    TRY(compute_bounds(mesh, source, items));
    for (uint32_t i = 0; i < mesh->section_count && materials != NULL; i++) {
        TRY(fill_section(mesh, i, source, materials, items, end));
        items += mesh->sections[i].bvh.triangle_count;
    }
    return mesh->sections != NULL ? success()
                                  : fill_bvh(&mesh->bvh, source, items, count, &mesh->allocator);
}

static bool add_empty_sections(TreadMesh *mesh, const TreadMaterials *materials) {
    mesh->sections = tr_allocate(&mesh->allocator, materials->count, sizeof(MeshSection));
    mesh->section_count = mesh->sections != NULL ? materials->count : 0;
    for (uint32_t i = 0; i < mesh->section_count; i++) {
        mesh->sections[i] = (MeshSection){materials->table[i], .bounds = box_empty()};
    }
    return mesh->sections != NULL;
}

/* The mesh can be destroyed at any point while it is being filled. */
static TreadStatus create_empty_mesh(const TreadMaterials *materials,
                                     const TreadAllocator *allocator, TreadMesh **mesh) {
    TreadAllocator chosen;
    TRY(tr_choose_allocator(allocator, &chosen));
    *mesh = tr_allocate(&chosen, 1, sizeof **mesh);
    if (*mesh == NULL) {
        return no_memory();
    }
    **mesh = (TreadMesh){.allocator = chosen};
    if (materials->count > 0 && !add_empty_sections(*mesh, materials)) {
        tread_mesh_destroy(*mesh);
        return no_memory();
    }
    return success();
}

TreadStatus tread_mesh_create_with_materials(const TreadTriangles *triangles,
                                             TreadMaterials materials,
                                             const TreadAllocator *allocator, TreadMesh **mesh) {
    REQUIRE(triangles);
    REQUIRE(mesh);
    TRY(check_layout(triangles));
    const uint32_t count = corner_count(triangles) / 3;
    TRY(check_materials(&materials, count));
    TreadMesh *created = NULL;
    TRY(create_empty_mesh(&materials, allocator, &created));
    BvhItem *items = tr_allocate(&created->allocator, count, sizeof *items);
    const TreadStatus status =
        items != NULL ? fill_mesh(created, triangles, materials.indices, items) : no_memory();
    tr_release(&created->allocator, items, count, sizeof *items);
    if (status.code == TREAD_OK) {
        *mesh = created;
    } else {
        tread_mesh_destroy(created);
    }
    return status;
}

TreadStatus tread_mesh_create(const TreadTriangles *triangles, const TreadAllocator *allocator,
                              TreadMesh **mesh) {
    return tread_mesh_create_with_materials(triangles, (TreadMaterials){0}, allocator, mesh);
}

TreadStatus tread_mesh_create_height_field_with_materials(const TreadHeightField *field,
                                                          TreadMaterials materials,
                                                          const TreadAllocator *allocator,
                                                          TreadMesh **mesh) {
    REQUIRE(field);
    REQUIRE(mesh);
    TreadBox bounds;
    TRY(tr_check_height_field(field, &bounds));
    TRY(check_materials(&materials, (size_t)(field->columns - 1) * (field->rows - 1)));
    TreadMesh *created = NULL;
    TRY(create_empty_mesh(&materials, allocator, &created));
    created->bounds = bounds;
    if (!tr_height_field_copy(&created->height_field, field, materials.indices,
                              &created->allocator)) {
        tread_mesh_destroy(created);
        return no_memory();
    }
    *mesh = created;
    return success();
}

TreadStatus tread_mesh_create_height_field(const TreadHeightField *field,
                                           const TreadAllocator *allocator, TreadMesh **mesh) {
    return tread_mesh_create_height_field_with_materials(field, (TreadMaterials){0}, allocator,
                                                         mesh);
}

static void release_bvh(const Bvh *bvh, const TreadAllocator *allocator) {
    tr_release(allocator, bvh->node_memory, nodes_allocated(bvh), sizeof(BvhNode));
    tr_release(allocator, bvh->coordinates, coordinate_count(bvh), sizeof(float));
}

void tread_mesh_destroy(TreadMesh *mesh) {
    if (mesh != NULL) {
        const TreadAllocator allocator = mesh->allocator;
        release_bvh(&mesh->bvh, &allocator);
        for (uint32_t i = 0; i < mesh->section_count; i++) {
            release_bvh(&mesh->sections[i].bvh, &allocator);
        }
        tr_release(&allocator, mesh->sections, mesh->section_count, sizeof(MeshSection));
        tr_height_field_release(&mesh->height_field, &allocator);
        tr_release(&allocator, mesh, 1, sizeof *mesh);
    }
}
