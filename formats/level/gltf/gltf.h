/* The glTF reader. Assimp is not used for glTF: it returns garbage for quantized meshes, cannot
 * decode meshopt, refuses some valid Draco, drops a face with a bad index, and loses the
 * animations' interpolation. */
#ifndef TREAD_FORMATS_LEVEL_GLTF_GLTF_H
#define TREAD_FORMATS_LEVEL_GLTF_GLTF_H

#include "level/base_color.h"
#include "level/gltf/elements.h"
#include "level/gltf/json.h"
#include "level/part_builder.h"

#define DRACO "KHR_draco_mesh_compression"
#define MESHOPT "EXT_meshopt_compression"
#define QUANTIZATION "KHR_mesh_quantization"

typedef struct Span {
    const unsigned char *bytes;
    size_t size;
} Span;

/* A buffer or a view, whose bytes are found when they are first needed. */
typedef struct Blob {
    const cJSON *json;
    Span span;
    void *owned;
} Blob;

/* An accessor, whose elements are read when they are first needed. */
typedef struct Accessor {
    const cJSON *json;
    Elements elements;
} Accessor;

typedef struct Material {
    const cJSON *json;
    bool is_read;
    BaseColor base_color;
    uint64_t uv_set;
    double uv_offset[2], uv_scale[2];
} Material;

typedef struct Node {
    const cJSON *json;
    AnimatedNode *animated_node; /* The node's animation, or NULL if the node is static. */
    bool is_visited;             /* The traversal of the scene has reached this node. */
} Node;

typedef struct Document {
    const LoadContext *load;
    TreadError *error;
    const cJSON *root;
    Span chunk; /* A GLB file's binary chunk. */
    Table buffers, views, accessors, materials, nodes;
    Table meshes, textures, images; /* Tables whose rows hold only a pointer to their JSON. */
    uint64_t unpacked;              /* The number of bytes that have been unpacked so far. */
    bool is_quantized;
} Document;

/* Checks bytes that are about to be unpacked against the limit. A small file can unpack to many
 * bytes. */
bool tr_gltf_count_unpacked(Document *document, uint64_t bytes);

/* Reads the data in a URI, or the file that the URI names. */
bool tr_gltf_uri(const Document *document, const char *uri, List *bytes);

/* These read the view or the accessor whose index is member `name` of `object`. The document owns
 * the result. */
bool tr_gltf_view(Document *document, const cJSON *object, const char *name, Span *span);
bool tr_gltf_accessor(Document *document, const cJSON *object, const char *name,
                      Elements *elements);

/* Decodes a buffer view that has the meshopt extension into `view`. */
bool tr_gltf_meshopt(Document *document, const cJSON *compression, Span compressed, Blob *view);

/* Returns a primitive's material, or a white default. */
const Material *tr_gltf_material(Document *document, const cJSON *primitive);

/* Counts a mesh's triangles from its accessors. A primitive with no triangles counts as one
 * triangle, because it takes time to read. */
uint64_t tr_gltf_triangles(const Document *document, const cJSON *mesh);

/* Adds the triangles of a node's mesh to the part that is being built. */
bool tr_gltf_add_mesh(Document *document, const cJSON *node, const Transform *transform,
                      PartBuilder *builder);

/* Fills an AnimatedNode with a glTF node's own translation, rotation and scale, and no keys. */
bool tr_gltf_unanimated_node(const cJSON *node, AnimatedNode *animated_node, TreadError *error);

/* Gives an AnimatedNode to each node that an animation moves. */
bool tr_gltf_read_animations(Document *document);

/* Adds a part for each node of the scene. */
bool tr_gltf_add_scene(Document *document);

#endif
