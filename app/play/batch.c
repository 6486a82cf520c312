#include "play/batch.h"
#include "report.h"

#include <stdlib.h>

void batch_add(Batch *batch, TreadVec3 position, TreadVec3 detail, uint32_t color) {
    if (batch->count == batch->capacity) {
        const size_t capacity = 2 * batch->capacity + 1024;
        Vertex *grown = realloc(batch->vertices, capacity * sizeof *grown);
        if (grown == NULL) {
            batch->is_short = true;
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

static void describe(GLuint index, GLint size, GLenum type, size_t offset) {
    glEnableVertexAttribArray(index);
    /* OpenGL takes an offset as a pointer. */
    const void *pointer = (const void *)offset; /* NOLINT(performance-no-int-to-ptr) */
    glVertexAttribPointer(index, size, type, type != GL_FLOAT, sizeof(Vertex), pointer);
}

void batch_upload(Batch *batch) {
    if (batch->array == 0) {
        glGenVertexArrays(1, &batch->array);
        glGenBuffers(1, &batch->buffer);
    }
    glBindVertexArray(batch->array);
    glBindBuffer(GL_ARRAY_BUFFER, batch->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(batch->count * sizeof(Vertex)), batch->vertices,
                 GL_STATIC_DRAW);
    describe(0, 3, GL_FLOAT, offsetof(Vertex, position));
    describe(1, 3, GL_FLOAT, offsetof(Vertex, detail));
    describe(2, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, color));
    batch->uploaded = batch->count;
    batch->count = 0;
}

void batch_draw(const Batch *batch, GLenum mode) {
    if (batch->uploaded > 0) {
        glBindVertexArray(batch->array);
        glDrawArrays(mode, 0, (GLsizei)batch->uploaded);
    }
}

/* OpenGL's side goes with the context. */
void batch_release(Batch *batch) {
    free(batch->vertices);
    batch->vertices = NULL;
    batch->capacity = 0;
}

static bool add_shader(GLuint program, GLenum kind, const char *shared, const char *source) {
    const char *inputs = "layout(location = 0) in vec3 position;\n"
                         "layout(location = 1) in vec3 detail;\n"
                         "layout(location = 2) in vec4 color;\n";
    const char *parts[] = {"#version 330 core\n",
                           kind == GL_VERTEX_SHADER ? inputs : "out vec4 pixel;\n", shared, source};
    const GLuint shader = glCreateShader(kind);
    GLint is_compiled = 0;
    char log[1024] = "";
    glShaderSource(shader, sizeof parts / sizeof *parts, parts, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return is_compiled || COMPLAIN("OpenGL cannot compile a shader: %s", log);
}

GLuint program_create(const char *shared, const char *vertex_source, const char *fragment_source) {
    const GLuint program = glCreateProgram();
    if (!add_shader(program, GL_VERTEX_SHADER, shared, vertex_source) ||
        !add_shader(program, GL_FRAGMENT_SHADER, shared, fragment_source)) {
        return 0;
    }
    GLint is_linked = 0;
    char log[1024] = "";
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return is_linked || COMPLAIN("OpenGL cannot link a shader: %s", log) ? program : 0;
}

void program_set_matrix(GLuint program, const char *name, const Matrix *matrix) {
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_TRUE, matrix->rows[0]);
}

void program_set_vector(GLuint program, const char *name, TreadVec3 vector) {
    glUniform3f(glGetUniformLocation(program, name), (float)vector.x, (float)vector.y,
                (float)vector.z);
}
