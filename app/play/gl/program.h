/* Compiles an OpenGL program, and sets its uniforms. */
#ifndef TREAD_APP_PLAY_GL_PROGRAM_H
#define TREAD_APP_PLAY_GL_PROGRAM_H

#include <epoxy/gl.h>
#include <tread/vector.h>

/* A row-major 4 by 4 matrix. */
typedef struct Matrix {
    float rows[4][4];
} Matrix;

/* `shared` is put before both sources. Returns 0 after a failure, which is printed. */
GLuint program_create(const char *shared, const char *vertex_source, const char *fragment_source);
void program_set_matrix(GLuint program, const char *name, const Matrix *matrix);
void program_set_vector(GLuint program, const char *name, TreadVec3 vector);

#endif
