/* The shader programs that draw the playground. */
#ifndef TREAD_APP_PLAY_GL_SHADERS_H
#define TREAD_APP_PLAY_GL_SHADERS_H

#include "play/gl/program.h"

typedef struct Shaders {
    GLuint depth;   /* Draws into the shadow map. */
    GLuint sky;     /* Draws the sky as one triangle that covers the screen. */
    GLuint surface; /* Draws lit surfaces, with shadows and a grid. */
    GLuint unlit;   /* Draws lines, panels and text. */
} Shaders;

bool shaders_create(Shaders *shaders);

#endif
