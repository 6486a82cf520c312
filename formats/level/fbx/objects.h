/* What the survey of an FBX file knows about each object. */
#ifndef TREAD_FORMATS_LEVEL_FBX_OBJECTS_H
#define TREAD_FORMATS_LEVEL_FBX_OBJECTS_H

#include "level/fbx/records.h"

typedef enum FbxKind {
    FBX_MODEL,          /* A node of the scene. */
    FBX_MESH,           /* A model's polygons. */
    FBX_OTHER_GEOMETRY, /* A model's NURBS, patch or line. */
    FBX_BLEND_SHAPE,    /* A mesh's set of morph channels. */
    FBX_CHANNEL,        /* One morph weight. */
    FBX_SHAPE,          /* A channel's morph target. */
    FBX_SKIN,           /* A mesh's set of clusters. */
    FBX_CLUSTER,        /* The weights of one bone. */
    FBX_CURVE_NODE,     /* The animation of one property. */
    FBX_CURVE,          /* The keys of one of a property's numbers. */
    FBX_TAKE,           /* One animation of the scene. */
    FBX_LAYER,          /* A set of curve nodes that a take blends with its other layers. */
    FBX_KIND_COUNT
} FbxKind;

typedef struct FbxObject {
    uint64_t id;
    FbxKind kind;
    Span file_name; /* The name's place in the file's bytes. */
    char *name;     /* A model's own name. */
    struct FbxObject *parent;
    const struct FbxObject *bone; /* The model that moves a cluster. */
    size_t children;              /* The number of objects that have this one as their parent. */
    uint64_t corners;  /* The number of polygon corners in a mesh, or in a model's meshes. */
    uint64_t vertices; /* The number of vertices that a mesh has, or that a skin needs. */
    /* A channel's weight at time 0, or a curve's first value. 100 is full weight. */
    double percent;
    size_t shapes;   /* The number of shapes with a weight, in or under this object. */
    bool varies;     /* A curve has different values, or a morph weight under this object has. */
    bool is_curved;  /* A curve, or a curve of this model, is not linear between its keys. */
    bool is_moved;   /* A model's transform has a curve that varies. */
    bool is_wild;    /* A curve changes by more than Assimp can divide into half turns. */
    bool is_broken;  /* Assimp would abort on the object's animation or skin. */
    bool is_layered; /* The object is animated in a layer that is not its take's first. */
    bool has_other_parts; /* A model has geometry that is not polygons. */
    bool is_keyed;  /* A curve node has a curve, or a channel has taken its weight from one. */
    bool is_placed; /* A model has a parent, or is at the top of the scene. */
} FbxObject;

typedef struct FbxSurvey {
    FbxObject *objects; /* The objects, in order of id. */
    size_t count;
} FbxSurvey;

#endif
