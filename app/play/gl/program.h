/* Compiles an OpenGL program, and sets its uniforms. */
#ifndef TREAD_APP_PLAY_GL_PROGRAM_H
#define TREAD_APP_PLAY_GL_PROGRAM_H

#include <epoxy/gl.h>
#include <tread/vector.h>

/* Gives the value of a macro as text, for a shader's source. */
#define TEXT_OF(macro) QUOTED(macro)
#define QUOTED(text) #text

/* A row-major 4 by 4 matrix. */
typedef struct Matrix {
    float rows[4][4];
} Matrix;

/* Fills a row so that it computes dot(axis, point) + offset. */
void matrix_set_row(Matrix *matrix, int row, TreadVec3 axis, double offset);

/* `shared` is put before both sources, and `functions` before the fragment shader's alone. Returns
 * 0 after a failure, which is printed. */
GLuint program_create(const char *shared, const char *vertex_source, const char *functions,
                      const char *fragment_source);
void program_set_matrix(GLuint program, const char *name, const Matrix *matrix);
void program_set_vector(GLuint program, const char *name, TreadVec3 vector);

#endif
