/* The programs that draw the playground. */
#ifndef TREAD_APP_PLAY_GL_SHADERS_H
#define TREAD_APP_PLAY_GL_SHADERS_H

#include "play/gl/program.h"

typedef struct Shaders {
    GLuint depth;   /* into the shadow map */
    GLuint sky;     /* one triangle over the screen */
    GLuint surface; /* lit, shadowed and gridded */
    GLuint unlit;   /* lines, panels and text */
} Shaders;

bool shaders_create(Shaders *shaders);

#endif
