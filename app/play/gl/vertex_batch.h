/* Collects vertices, and uploads them to OpenGL. */
#ifndef TREAD_APP_PLAY_GL_VERTEX_BATCH_H
#define TREAD_APP_PLAY_GL_VERTEX_BATCH_H

#include <epoxy/gl.h>
#include <tread/vector.h>

typedef struct Vertex {
    float position[3];
    float detail[3]; /* A normal, or coordinates in the font's texture. */
    uint8_t color[4];
} Vertex;

/* A batch that is all zero is empty. */
typedef struct VertexBatch {
    TreadVec3 origin; /* Subtracted from every position, so that floats are precise enough. */
    Vertex *vertices;
    size_t count, capacity;
    bool is_out_of_memory; /* An allocation failed, so some vertices are missing. */
    GLuint array, buffer;
    size_t uploaded;
} VertexBatch;

/* Colours are 0xRRGGBBAA, in sRGB. */
void batch_add_vertex(VertexBatch *batch, TreadVec3 position, TreadVec3 detail, uint32_t color);

/* Uploads the vertices that were added, and empties the batch so that it can be filled again. */
void batch_upload(VertexBatch *batch);
void batch_draw(const VertexBatch *batch, GLenum mode);
void batch_release(VertexBatch *batch);

#endif
