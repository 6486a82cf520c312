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
#define EXT_MESHOPT "EXT_meshopt_compression"
#define KHR_MESHOPT "KHR_meshopt_compression"
#define ANIMATION_POINTER "KHR_animation_pointer"
#define VISIBILITY "KHR_node_visibility"
#define INSTANCING "EXT_mesh_gpu_instancing"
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
    /* The samplers that animate the node's morph weights and its visibility, or NULL. */
    const cJSON *weights_sampler, *visibility_sampler;
    bool has_ignored_channel; /* The node has an animation channel that is not played. */
    /* The traversal of the scene sets the other members. */
    bool is_visited;
    Transform world; /* The transform from the node's coordinates to the level's, at time 0. */
    size_t moved_by; /* The nearest animated node among this node and its ancestors. */
} Node;

typedef struct Joint {
    Transform transform; /* The transform from a skinned mesh's coordinates to the level's. */
    size_t moved_by;
    const Node *last_user; /* The last node whose mesh gave this joint some weight. */
} Joint;

/* A skin, whose joints are posed when they are first needed. */
typedef struct Skin {
    const cJSON *json;
    List joints;
} Skin;

/* A node's mesh while it is read. */
typedef struct Instance {
    const Node *node;
    Transform world;  /* The transform from the mesh's coordinates to the level's, at time 0. */
    Skin *skin;       /* The node's skin, or NULL. */
    List weights;     /* The morph targets' weights at time 0, as doubles. */
    size_t moved_by;  /* The animated node that moves the whole mesh. */
    bool is_skinned;  /* Some joint has weight, so `moved_by` comes from the joints. */
    bool is_deformed; /* An animation changes the mesh's shape. */
    bool has_left_out_primitive;
} Instance;

typedef struct Document {
    const LoadContext *load;
    TreadError *error;
    const cJSON *root;
    Span chunk; /* A GLB file's binary chunk. */
    Table buffers, views, accessors, materials, nodes, skins;
    Table meshes, textures, images; /* Tables whose rows hold only a pointer to their JSON. */
    uint64_t unpacked;              /* The number of bytes that have been unpacked so far. */
    bool is_quantized;
} Document;

static inline TreadVec3 element_vector(const Elements *elements, size_t index) {
    return tread_vec3(tr_element_number(elements, index, 0), tr_element_number(elements, index, 1),
                      tr_element_number(elements, index, 2));
}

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

/* Decodes version 1 of meshopt's attribute bitstream. Like meshoptimizer's decoders, it returns 0
 * if the data is valid. `stride` is a multiple of 4, up to 256. */
int tr_decode_attributes_v1(void *out, size_t count, size_t stride, const unsigned char *in,
                            size_t size);

/* Returns a primitive's material, or a white default. */
const Material *tr_gltf_material(Document *document, const cJSON *primitive);

/* Counts a mesh's triangles from its accessors. A primitive with no triangles counts as one
 * triangle, because it takes time to read. */
uint64_t tr_gltf_triangles(const Document *document, const cJSON *mesh);

/* Adds the triangles of a node's mesh, placed by `world`, to the part that is being built. If
 * joints move the mesh, `moved_by` receives their animated node. */
bool tr_gltf_add_mesh(Document *document, const Node *node, const Transform *world,
                      PartBuilder *builder, size_t *moved_by);

/* The copies of a node's mesh that EXT_mesh_gpu_instancing asks for. A node without the extension
 * has one copy and no attributes. */
typedef struct Copies {
    Elements attributes[PATH_COUNT];
    size_t count;
} Copies;

bool tr_gltf_read_copies(Document *document, const Node *node, Copies *copies);

/* Returns the transform from a copy's coordinates to its node's. */
Transform tr_gltf_copy_transform(const Copies *copies, size_t index);

/* Reads the skin and the morph weights of an instance whose `node` is set. */
bool tr_gltf_pose_instance(Document *document, const cJSON *mesh, Instance *instance);

/* Adds a primitive's weighted morph targets to its `count` vertices. */
bool tr_gltf_morph(Document *document, const Instance *instance, const cJSON *primitive,
                   TreadVec3 *vertices, size_t count);

/* Moves `count` vertices to where the joints put them in the level. `sets` holds `set_count` pairs
 * of a JOINTS attribute and its WEIGHTS. */
bool tr_gltf_skin(Document *document, Instance *instance, const Elements *sets, size_t set_count,
                  TreadVec3 *vertices, size_t count);

/* Appends the scalars of a sampler's first key to `values`, as doubles. Sets `varies` if a later
 * key differs. */
bool tr_gltf_first_key(Document *document, const cJSON *sampler, List *values, bool *varies);

/* Fills an AnimatedNode with a glTF node's own translation, rotation and scale, and no keys. */
bool tr_gltf_unanimated_node(const cJSON *node, AnimatedNode *animated_node, TreadError *error);

/* Gives an AnimatedNode to each node that an animation moves. */
bool tr_gltf_read_animations(Document *document);

/* Adds a part for each node of the scene. */
bool tr_gltf_add_scene(Document *document);

#endif
