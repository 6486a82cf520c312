/* Gives a sink the triangles of a mesh. */
#include "world/mesh.h"

/* Gives the triangles of one section that are near a local box, if the sink takes triangles. */
static inline bool gather_section(const TreadMesh *mesh, const Bvh *bvh, uint32_t section,
                                  const TreadBox *box, TreadSink *sink) {
    if (sink->mode != SINK_ACCEPTING) {
        return true;
    }
    return mesh->height_field.heights != NULL
               ? tr_height_field_gather(&mesh->height_field, section, box, sink)
               : gather_bvh(bvh, sink);
}

static bool section_is_near(const TreadMesh *mesh, uint32_t section, const TreadBox *box) {
    return mesh->height_field.heights != NULL
               ? tr_height_field_has(&mesh->height_field, section, box)
               : box_overlaps(&mesh->sections[section].bounds, box);
}

/* Each section is a shape of its own to the sink. The first is always given, because that tells
 * the local box, and because a visitor must meet the body. */
static bool give_sections(const TreadMesh *mesh, const TreadBody *body, Vec3 scale,
                          const TreadPose *place, TreadSink *sink) {
    TreadBody part = *body;
    TreadBox box = box_empty();
    for (uint32_t i = 0; i < mesh->section_count; i++) {
        const MeshSection *section = &mesh->sections[i];
        if (i > 0 && !section_is_near(mesh, i, &box)) {
            continue;
        }
        part.surface = section->material.surface;
        part.grip = section->material.grip;
        part.drag = section->material.drag;
        if ((place != NULL && !tread_sink_place(sink, *place)) ||
            !tread_sink_mesh(sink, &part, scale, &box) ||
            !gather_section(mesh, &section->bvh, i, &box, sink)) {
            return false;
        }
    }
    return true;
}

bool tr_mesh_give(const TreadMesh *mesh, const TreadBody *body, Vec3 scale, const TreadPose *place,
                  TreadSink *sink) {
    if (mesh->sections != NULL) {
        return give_sections(mesh, body, scale, place, sink);
    }
    TreadBox box; /* Only a height field reads it. */
    return (place == NULL || tread_sink_place(sink, *place)) &&
           tread_sink_mesh(sink, body, scale, mesh->height_field.heights != NULL ? &box : NULL) &&
           gather_section(mesh, &mesh->bvh, 0, &box, sink);
}
