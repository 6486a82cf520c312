#include "play/gl/shadow_map.h"

/* The side of one cascade. */
#define TEXELS 1024

/* The map tells heights apart within this distance of a cascade's centre, in m. A caster that is
 * higher is flattened onto that limit, so it still casts its shadow. */
#define DEPTH 250.0

/* A cascade's centre is this fraction of its extent ahead of the camera. */
#define LEAD 0.6

/* Half the side of each cascade, in m. */
static const double EXTENTS[CASCADE_COUNT] = {7, 24, 90};

/* A cascade is its centre in sun space, and its extent.
 *
 * `filtered` is percentage-closer filtering with a tent six texels wide. Each of its nine bilinear
 * taps is placed to weigh four texels as the tent would. Against acne, each tap's depth follows the
 * receiver's plane toward the sun, and the point is lifted along its normal by the error that
 * is left within one texel. That is too little to part a shadow from its caster.
 *
 * `sunlight` fades each cascade into the next at its border. It is shaped for a software
 * renderer, which runs both sides of a branch, runs a loop's body even if its first test fails, and
 * is slow to index an array by a variable. */
// clang-format off
const char SHADOW_SOURCE[] =
    "const int CASCADES = " TEXT_OF(CASCADE_COUNT) ";\n"
    "const float TEXELS = " TEXT_OF(TEXELS) ".0, DEPTH = " TEXT_OF(DEPTH) ";\n"
    "const float FADE_START = 0.8, FADE_END = 0.98;\n"
    "uniform sampler2DShadow shadows;\n"
    "uniform mat4 to_sun_space;\n"
    "uniform vec4 cascades[CASCADES];\n"
    "float filtered(vec4 cascade, float index, vec3 point, vec3 normal) {\n"
    "    float texel = 2.0 * cascade.w / TEXELS;\n"
    "    float lift = texel * (0.4 + abs(normal.x) + abs(normal.z));\n"
    "    point += mat3(to_sun_space) * normal * lift - cascade.xyz;\n"
    "    vec2 at = point.xy / texel + TEXELS * vec2(index + 0.5, 0.5);\n"
    "    vec2 slope = -texel * sun.y * normal.xz / max(dot(normal, sun), 0.05);\n"
    "    vec2 f = fract(at - 0.5);\n"
    "    vec2 weights[3] = vec2[](3.0 - 2.0 * f, vec2(5), 1.0 + 2.0 * f);\n"
    "    vec2 taps[3] = vec2[]((2.0 - f) / weights[0] - 2.0 - f, (2.0 + f) / 5.0 - f,\n"
    "                          f / weights[2] + 2.0 - f);\n"
    "    float lit = 0.0;\n"
    "    for (int i = 0; i < 9; i++) {\n"
    "        vec2 tap = vec2(taps[i % 3].x, taps[i / 3].y);\n"
    "        float height = point.z + max(dot(tap, slope), 0.0) + 0.002;\n"
    "        vec3 place = vec3((at + tap) / vec2(TEXELS * float(CASCADES), TEXELS),\n"
    "                          0.5 - 0.5 * height / DEPTH);\n"
    "        lit += weights[i % 3].x * weights[i / 3].y * textureLod(shadows, place, 0.0);\n"
    "    }\n"
    "    return lit / 81.0;\n"
    "}\n"
    "float fade_of(vec4 cascade, vec3 point) {\n"
    "    vec2 offset = abs(point.xy - cascade.xy) / cascade.w;\n"
    "    return smoothstep(FADE_START, FADE_END, max(offset.x, offset.y));\n"
    "}\n"
    "float sunlight(vec3 position, vec3 normal) {\n"
    "    vec3 point = mat3(to_sun_space) * position;\n"
    "    float index = 0.0, lit = 0.0, left = 1.0;\n"
    "    for (int i = 0; i < CASCADES - 1; i++) {\n"
    "        index += float(index == float(i) && fade_of(cascades[i], point) == 1.0);\n"
    "    }\n"
    "    do {\n"
    "        vec4 cascade = cascades[0];\n"
    "        for (int i = 1; i < CASCADES; i++) {\n"
    "            cascade = index == float(i) ? cascades[i] : cascade;\n"
    "        }\n"
    "        float fade = fade_of(cascade, point);\n"
    "        lit += left * (1.0 - fade) * filtered(cascade, index, point, normal);\n"
    "        left *= fade;\n"
    "    } while (left > 0.0 && ++index < float(CASCADES));\n"
    "    return lit + left;\n"
    "}\n";
// clang-format on

/* Returns a row of the matrix that takes a point to sun space, where X and Y say where its shadow
 * falls on the plane y = 0, and Z is its height. Texels are then square on a floor, and in line
 * with the edges of most levels, which leaves those edges no steps to smooth. */
static TreadVec3 sun_axis(int index) {
    return (TreadVec3[]){{1, -SUN.x / SUN.y, 0}, {0, -SUN.z / SUN.y, 1}, {0, 1, 0}}[index];
}

void shadow_map_create(ShadowMap *map) {
    glGenTextures(1, &map->texture);
    glBindTexture(GL_TEXTURE_2D, map->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, CASCADE_COUNT * TEXELS, TEXELS, 0,
                 GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &map->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, map->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, map->texture, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

/* A cascade keeps its size and moves in whole texels, or the edges of shadows would crawl. */
void shadow_map_begin(ShadowMap *map, TreadVec3 eye, TreadVec3 forward) {
    for (int i = 0; i < CASCADE_COUNT; i++) {
        const TreadVec3 centre = tread_add(eye, tread_scale(forward, LEAD * EXTENTS[i]));
        const double texel = 2 * EXTENTS[i] / TEXELS;
        map->centres[i] =
            tread_vec3(texel * round(tread_dot(sun_axis(0), centre) / texel),
                       texel * round(tread_dot(sun_axis(1), centre) / texel), centre.y);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, map->framebuffer);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_CLAMP);
}

Matrix shadow_map_target(const ShadowMap *map, int cascade) {
    const TreadVec3 centre = map->centres[cascade];
    const double extent = EXTENTS[cascade];
    Matrix matrix = {.rows[3][3] = 1};
    matrix_set_row(&matrix, 0, tread_scale(sun_axis(0), 1 / extent), -centre.x / extent);
    matrix_set_row(&matrix, 1, tread_scale(sun_axis(1), 1 / extent), -centre.y / extent);
    matrix_set_row(&matrix, 2, tread_scale(sun_axis(2), -1 / DEPTH), centre.z / DEPTH);
    glViewport(cascade * TEXELS, 0, TEXELS, TEXELS);
    return matrix;
}

void shadow_map_end(void) { glDisable(GL_DEPTH_CLAMP); }

void shadow_map_bind(const ShadowMap *map, GLuint program) {
    Matrix axes = {.rows[3][3] = 1};
    for (int i = 0; i < 3; i++) {
        matrix_set_row(&axes, i, sun_axis(i), 0);
    }
    float cascades[CASCADE_COUNT][4];
    for (int i = 0; i < CASCADE_COUNT; i++) {
        cascades[i][0] = (float)map->centres[i].x;
        cascades[i][1] = (float)map->centres[i].y;
        cascades[i][2] = (float)map->centres[i].z;
        cascades[i][3] = (float)EXTENTS[i];
    }
    program_set_matrix(program, "to_sun_space", &axes);
    glUniform4fv(glGetUniformLocation(program, "cascades"), CASCADE_COUNT, cascades[0]);
    glBindTexture(GL_TEXTURE_2D, map->texture);
}
