#include "play/gl/program.h"
#include "cli/messages.h"

void matrix_set_row(Matrix *matrix, int row, TreadVec3 axis, double offset) {
    matrix->rows[row][0] = (float)axis.x;
    matrix->rows[row][1] = (float)axis.y;
    matrix->rows[row][2] = (float)axis.z;
    matrix->rows[row][3] = (float)offset;
}

static bool add_shader(GLuint program, GLenum kind, const char *shared, const char *functions,
                       const char *source) {
    const char *inputs = "layout(location = 0) in vec3 position;\n"
                         "layout(location = 1) in vec3 detail;\n"
                         "layout(location = 2) in vec4 color;\n";
    const char *parts[] = {"#version 330 core\n",
                           kind == GL_VERTEX_SHADER ? inputs : "out vec4 pixel;\n", shared,
                           functions, source};
    const GLuint shader = glCreateShader(kind);
    GLint is_compiled = 0;
    char log[1024] = "";
    glShaderSource(shader, sizeof parts / sizeof *parts, parts, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return is_compiled || FAIL("OpenGL cannot compile a shader: %s", log);
}

GLuint program_create(const char *shared, const char *vertex_source, const char *functions,
                      const char *fragment_source) {
    const GLuint program = glCreateProgram();
    if (!add_shader(program, GL_VERTEX_SHADER, shared, "", vertex_source) ||
        !add_shader(program, GL_FRAGMENT_SHADER, shared, functions, fragment_source)) {
        return 0;
    }
    GLint is_linked = 0;
    char log[1024] = "";
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return is_linked || FAIL("OpenGL cannot link a shader: %s", log) ? program : 0;
}

void program_set_matrix(GLuint program, const char *name, const Matrix *matrix) {
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_TRUE, matrix->rows[0]);
}

void program_set_vector(GLuint program, const char *name, TreadVec3 vector) {
    glUniform3f(glGetUniformLocation(program, name), (float)vector.x, (float)vector.y,
                (float)vector.z);
}
