/* The sun's cascaded shadow map: a few squares of growing size round the camera, side by side in
 * one texture. */
#ifndef TREAD_APP_PLAY_GL_SHADOW_MAP_H
#define TREAD_APP_PLAY_GL_SHADOW_MAP_H

#include "play/gl/program.h"

#define CASCADE_COUNT 3

/* The unit direction toward the sun. */
#define SUN ((TreadVec3){16.0 / 21, 13.0 / 21, 4.0 / 21})

typedef struct ShadowMap {
    GLuint texture, framebuffer;
    TreadVec3 centres[CASCADE_COUNT]; /* Each cascade's centre, in sun space. */
} ShadowMap;

void shadow_map_create(ShadowMap *map);

/* Places the cascades for a camera at `eye` that looks along `forward`, and clears the map. */
void shadow_map_begin(ShadowMap *map, TreadVec3 eye, TreadVec3 forward);

/* Makes a cascade the target of drawing, and returns the projection to draw its casters with. */
Matrix shadow_map_target(const ShadowMap *map, int cascade);
void shadow_map_end(void);

/* Binds the map for the program in use, whose fragment shader includes SHADOW_SOURCE. */
void shadow_map_bind(const ShadowMap *map, GLuint program);

/* GLSL that defines `float sunlight(vec3 position, vec3 normal)`, which is 0 in full shadow and 1
 * in full sun. */
extern const char SHADOW_SOURCE[];

#endif
