/* The vertices and faces of an OBJ or PLY file. They are kept until the file's end, because a face
 * may name a vertex that comes later. */
#ifndef TREAD_FORMATS_LEVEL_MESH_INDEXED_MESH_H
#define TREAD_FORMATS_LEVEL_MESH_INDEXED_MESH_H

#include "level/base_color.h"
#include "level/mesh/triangulator.h"
#include "level/part_builder.h"

/* Start with only `builder.load` set. */
typedef struct IndexedMesh {
    List points;    /* A TreadVec3 for each vertex. */
    List tints;     /* Three floats of linear RGB for each vertex, or none at all. */
    List corners;   /* The vertex index, from 0, of each corner of each face, as a uint32_t. */
    List face_ends; /* The number of corners up to the end of each face, as a uint32_t. */
    PartBuilder builder;
    Triangulator triangulator;
} IndexedMesh;

/* `tint` is red, green and blue from 0 to 1, or NULL. */
bool tr_mesh_add_vertex(IndexedMesh *mesh, TreadVec3 point, const float *tint);

/* To add a face, add each of its corners, and then end it. */
bool tr_mesh_add_corner(IndexedMesh *mesh, uint32_t vertex);
bool tr_mesh_end_face(IndexedMesh *mesh);

/* Adds the faces from `first` up to `end` to the builder's part. Their indices must be in range. */
bool tr_mesh_build_faces(IndexedMesh *mesh, size_t first, size_t end, const BaseColor *material);

void tr_mesh_release(IndexedMesh *mesh);

#endif
