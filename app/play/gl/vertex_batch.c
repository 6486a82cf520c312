#include "play/gl/vertex_batch.h"
#include "cli/messages.h"

#include <stdlib.h>

void batch_add_vertex(VertexBatch *batch, TreadVec3 position, TreadVec3 detail, uint32_t color) {
    if (batch->count == batch->capacity) {
        const size_t capacity = 2 * batch->capacity + 1024;
        Vertex *grown = realloc(batch->vertices, capacity * sizeof *grown);
        if (grown == NULL) {
            batch->is_out_of_memory = true;
            return;
        }
        batch->vertices = grown;
        batch->capacity = capacity;
    }
    const TreadVec3 p = tread_sub(position, batch->origin);
    batch->vertices[batch->count++] = (Vertex){
        {(float)p.x, (float)p.y, (float)p.z},
        {(float)detail.x, (float)detail.y, (float)detail.z},
        {(uint8_t)(color >> 24U), (uint8_t)(color >> 16U), (uint8_t)(color >> 8U), (uint8_t)color}};
}

static void set_attribute(GLuint index, GLint size, GLenum type, size_t offset) {
    glEnableVertexAttribArray(index);
    /* OpenGL takes an offset as a pointer. */
    const void *pointer = (const void *)offset; /* NOLINT(performance-no-int-to-ptr) */
    glVertexAttribPointer(index, size, type, type != GL_FLOAT, sizeof(Vertex), pointer);
}

void batch_upload(VertexBatch *batch) {
    if (batch->array == 0) {
        glGenVertexArrays(1, &batch->array);
        glGenBuffers(1, &batch->buffer);
    }
    glBindVertexArray(batch->array);
    glBindBuffer(GL_ARRAY_BUFFER, batch->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(batch->count * sizeof(Vertex)), batch->vertices,
                 GL_STATIC_DRAW);
    set_attribute(0, 3, GL_FLOAT, offsetof(Vertex, position));
    set_attribute(1, 3, GL_FLOAT, offsetof(Vertex, detail));
    set_attribute(2, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, color));
    batch->uploaded = batch->count;
    batch->count = 0;
}

void batch_draw(const VertexBatch *batch, GLenum mode) {
    if (batch->uploaded > 0) {
        glBindVertexArray(batch->array);
        glDrawArrays(mode, 0, (GLsizei)batch->uploaded);
    }
}

/* The OpenGL objects are freed along with the context. */
void batch_release(VertexBatch *batch) {
    free(batch->vertices);
    batch->vertices = NULL;
    batch->capacity = 0;
}
