#include "play/gl/shaders.h"
#include "common/gamma.h"
#include "play/gl/shadow_map.h"

// clang-format off

/* Colours are linear until `to_screen` converts them. */
static const char SHARED[] =
    "uniform mat4 camera;\n"
    "uniform vec3 sun, eye;\n"
    "const float GAMMA = " TEXT_OF(SRGB_GAMMA) ";\n"
    "const vec3 HORIZON = vec3(0.62, 0.78, 0.92), ZENITH = vec3(0.09, 0.30, 0.78);\n"
    "vec3 to_screen(vec3 light) { return pow(light, vec3(1.0 / GAMMA)); }\n";

/* The position is invariant here and for surfaces, because their depths must be equal. */
static const char DEPTH_VERTEX[] =
    "invariant gl_Position;\n"
    "void main() { gl_Position = camera * vec4(position, 1); }\n";
static const char DEPTH_FRAGMENT[] = "void main() {}\n";

static const char SKY_VERTEX[] = "out vec3 ray;\n"
                                 "void main() {\n"
                                 "    ray = detail;\n"
                                 "    gl_Position = vec4(position.xy, 1, 1);\n"
                                 "}\n";

static const char SKY_FRAGMENT[] =
    "in vec3 ray;\n"
    "void main() {\n"
    "    vec3 direction = normalize(ray);\n"
    "    vec3 light = mix(HORIZON, ZENITH, 1.0 - exp(-3.5 * max(direction.y, 0.0)));\n"
    "    light *= 1.0 + 0.5 * min(direction.y, 0.0);\n"
    "    float toward = max(dot(direction, sun), 0.0);\n"
    "    light += vec3(1, 0.9, 0.7) * (0.25 * pow(toward, 24.0) + smoothstep(0.9990, 0.9996, "
    "toward));\n"
    "    pixel = vec4(to_screen(light), 1);\n"
    "}\n";

/* This shader dims bright colours, because white would glare. */
static const char SURFACE_VERTEX[] =
    "invariant gl_Position;\n"
    "out vec3 world_position, face_normal;\n"
    "out vec4 base_color;\n"
    "void main() {\n"
    "    world_position = position;\n"
    "    face_normal = detail;\n"
    "    base_color = vec4(pow(color.rgb, vec3(GAMMA)), color.a);\n"
    "    base_color.rgb /= max(1.0, 1.6 * dot(base_color.rgb, vec3(1.0 / 3.0)));\n"
    "    gl_Position = camera * vec4(position, 1);\n"
    "}\n";

/* A surface's alpha says how strongly the grid shows on it. A surface with an alpha of 0 is also
 * lit on one side only. */
static const char SURFACE_FRAGMENT[] =
    "in vec3 world_position, face_normal;\n"
    "in vec4 base_color;\n"
    "float grid(vec3 normal) {\n"
    "    vec3 n = abs(normal);\n"
    "    vec2 at = n.y > 0.6 ? world_position.xz : n.x > n.z ? world_position.zy : "
    "world_position.xy;\n"
    "    vec2 blur = fwidth(at) + 1e-5;\n"
    "    vec2 width = max(blur * 0.5, 0.012);\n"
    "    vec2 line = 1.0 - smoothstep(width - blur * 0.5, width + blur, abs(fract(at + 0.5) - "
    "0.5));\n"
    "    line *= 0.012 / width;\n"
    "    vec2 side = clamp((abs(fract(at * 0.5 + 0.25) - 0.5) - 0.25) * 4.0 / blur, -1.0, 1.0);\n"
    "    float near = 1.0 - smoothstep(0.2, 0.7, max(blur.x, blur.y));\n"
    "    return near * (0.35 * max(line.x, line.y) + 0.035 * side.x * side.y);\n"
    "}\n"
    "void main() {\n"
    "    vec3 to_eye = normalize(eye - world_position);\n"
    "    vec3 normal = normalize(base_color.a > 0.0 && dot(face_normal, to_eye) < 0.0 ? "
    "-face_normal : face_normal);\n"
    "    vec3 ambient = mix(vec3(0.25, 0.23, 0.22), vec3(0.42, 0.48, 0.62), normal.y * 0.5 + "
    "0.5);\n"
    "    ambient *= 0.84 + 0.13 * normal.x + 0.09 * normal.z + 0.4 * max(dot(normal, to_eye), 0.0);\n"
    "    vec3 direct = vec3(0.92, 0.82, 0.62) * max(dot(normal, sun), 0.0) * \n"
    "                  sunlight(world_position, normal);\n"
    "    vec3 light = base_color.rgb * (1.0 - base_color.a * grid(normal)) * (ambient + direct);\n"
    "    float haze = 1.0 - exp(-distance(eye, world_position) / 500.0);\n"
    "    pixel = vec4(to_screen(mix(light, HORIZON, haze)), 1);\n"
    "}\n";

static const char UNLIT_VERTEX[] = "out vec3 glyph;\n"
                                   "out vec4 base_color;\n"
                                   "void main() {\n"
                                   "    glyph = detail;\n"
                                   "    base_color = color;\n"
                                   "    gl_Position = camera * vec4(position, 1);\n"
                                   "}\n";

/* The font is a signed distance field, so it is sharp at any size. `glyph.z` is 1 for text, and 0
 * for lines and panels. */
static const char UNLIT_FRAGMENT[] =
    "uniform sampler2D font;\n"
    "in vec3 glyph;\n"
    "in vec4 base_color;\n"
    "void main() {\n"
    "    vec2 x = dFdx(glyph.xy) / 4.0, y = dFdy(glyph.xy) / 4.0;\n"
    "    float blur = max(length(x * vec2(textureSize(font, 0))) / 5.0, 0.01);\n"
    "    vec4 inside = vec4(texture(font, glyph.xy + x + y).r, texture(font, glyph.xy + x - y).r,\n"
    "                       texture(font, glyph.xy - x + y).r, texture(font, glyph.xy - x - "
    "y).r);\n"
    "    float cover = dot(clamp((inside - 0.5) / blur + 0.6, 0.0, 1.0), vec4(0.25));\n"
    "    pixel = vec4(base_color.rgb, base_color.a * mix(1.0, cover, glyph.z));\n"
    "}\n";

// clang-format on

bool shaders_create(Shaders *shaders) {
    shaders->depth = program_create(SHARED, DEPTH_VERTEX, "", DEPTH_FRAGMENT);
    shaders->sky = program_create(SHARED, SKY_VERTEX, "", SKY_FRAGMENT);
    shaders->surface = program_create(SHARED, SURFACE_VERTEX, SHADOW_SOURCE, SURFACE_FRAGMENT);
    shaders->unlit = program_create(SHARED, UNLIT_VERTEX, "", UNLIT_FRAGMENT);
    return shaders->depth != 0 && shaders->sky != 0 && shaders->surface != 0 && shaders->unlit != 0;
}
