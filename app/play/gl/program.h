/* Compiling an OpenGL program, and setting its uniforms. */
#ifndef TREAD_APP_PLAY_GL_PROGRAM_H
#define TREAD_APP_PLAY_GL_PROGRAM_H

#include <epoxy/gl.h>
#include <tread/vector.h>

/* Row by row. */
typedef struct Matrix {
    float rows[4][4];
} Matrix;

/* 0 after a failure, which is printed. Both sources get `shared` before them. */
GLuint program_create(const char *shared, const char *vertex_source, const char *fragment_source);
void program_set_matrix(GLuint program, const char *name, const Matrix *matrix);
void program_set_vector(GLuint program, const char *name, TreadVec3 vector);

#endif
