/* A glTF file. Assimp is not asked: it returns garbage for quantized meshes, cannot decode meshopt,
 * refuses some sound Draco, drops a face with a bad index and loses how animations blend. */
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

/* The same for an accessor. */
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
    AnimatedNode *animated_node; /* NULL unless it is animated */
    bool is_visited;             /* in the scene */
} Node;

typedef struct Document {
    const LoadContext *load;
    TreadError *error;
    const cJSON *root;
    Span chunk; /* a GLB file's binary one */
    Table buffers, views, accessors, materials, nodes;
    Table meshes, textures, images; /* only their JSON */
    uint64_t unpacked;              /* bytes */
    bool is_quantized;
} Document;

/* Counts bytes that are about to be unpacked against their limit. A small file can ask for many. */
bool tr_gltf_count_unpacked(Document *document, uint64_t bytes);

/* The data in a URI, or the file that it names. */
bool tr_gltf_uri(const Document *document, const char *uri, List *bytes);

/* These take the member of an object that refers to one. The document owns the result. */
bool tr_gltf_view(Document *document, const cJSON *object, const char *name, Span *span);
bool tr_gltf_accessor(Document *document, const cJSON *object, const char *name,
                      Elements *elements);

/* Decodes a view with the meshopt extension into `view`. */
bool tr_gltf_meshopt(Document *document, const cJSON *compression, Span compressed, Blob *view);

/* A primitive's material, or a plain one. */
const Material *tr_gltf_material(Document *document, const cJSON *primitive);

/* As a mesh's accessors state it. A primitive with no triangles counts as one: it takes time. */
uint64_t tr_gltf_triangles(const Document *document, const cJSON *mesh);

/* Adds the triangles of a node's mesh to a draft. */
bool tr_gltf_add_mesh(Document *document, const cJSON *node, const Transform *transform,
                      PartBuilder *builder);

/* A joint with a node's own translation, rotation and scale, and no keys. */
bool tr_gltf_unanimated_node(const cJSON *node, AnimatedNode *animated_node, TreadError *error);

/* Gives a joint to each node that an animation moves. */
bool tr_gltf_read_animations(Document *document);

/* Adds a part for each node of the scene. */
bool tr_gltf_add_scene(Document *document);

#endif
