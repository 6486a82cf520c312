#include "level/base_color.h"

#include <limits.h>
#include <math.h>
#include <stb_image.h>
#include <stdbool.h>
#include <stdlib.h>

#define GAMMA 2.2F

/* A texture is reduced to this many texels a side, which is plenty for one colour a triangle. */
#define THUMBNAIL 256

/* A triangle takes the mean of a grid of samples, this many along each edge. */
#define SAMPLE_ROWS 5

/* A colour whose linear luminance is below this looks black. A channel below it counts as zero. */
#define DARK 0.01F

/* Colours with a masked vertex are a mask unless at least one vertex in this many has a mixed hue.
 */
#define PAINTED_RARITY 20

void tr_load_texture(BaseColor *base_color, const void *file, size_t size) {
    int width = 0;
    int height = 0;
    int channels = 0;
    unsigned char *image =
        size > 0 && size <= INT_MAX
            ? stbi_load_from_memory(file, (int)size, &width, &height, &channels, 3)
            : NULL;
    base_color->texels =
        image != NULL && width > 0 && height > 0 ? malloc((size_t)3 * THUMBNAIL * THUMBNAIL) : NULL;
    for (size_t i = 0; base_color->texels != NULL && i < (size_t)THUMBNAIL * THUMBNAIL; i++) {
        const size_t x = i % THUMBNAIL * (size_t)width / THUMBNAIL;
        const size_t y = i / THUMBNAIL * (size_t)height / THUMBNAIL;
        for (size_t c = 0; c < 3; c++) {
            base_color->texels[3 * i + c] = image[3 * (y * (size_t)width + x) + c];
            base_color->mean[c] += (float)base_color->texels[3 * i + c] / (THUMBNAIL * THUMBNAIL);
        }
    }
    stbi_image_free(image);
}

static size_t texel_of(float coordinate) {
    return (size_t)fminf(fmaxf((coordinate - floorf(coordinate)) * THUMBNAIL, 0), THUMBNAIL - 1);
}

/* Returns one channel of a triangle's mean texture colour, from 0 to 255. */
static float texture_channel(const BaseColor *base_color, const Uv *uvs, size_t channel) {
    const Uv a = uvs[0];
    const Uv b = uvs[1];
    const Uv c = uvs[2];
    if (fabsf(b.u - a.u) + fabsf(b.v - a.v) + fabsf(c.u - a.u) + fabsf(c.v - a.v) > 1) {
        return base_color->mean[channel];
    }
    float sum = 0;
    float count = 0;
    for (int row = 0; row < SAMPLE_ROWS; row++) {
        for (int column = 0; row + column < SAMPLE_ROWS; column++) {
            const float s = ((float)row + 0.33F) / SAMPLE_ROWS;
            const float t = ((float)column + 0.33F) / SAMPLE_ROWS;
            const size_t x = texel_of(a.u + s * (b.u - a.u) + t * (c.u - a.u));
            const size_t y = texel_of(a.v + s * (b.v - a.v) + t * (c.v - a.v));
            sum += (float)base_color->texels[3 * (y * THUMBNAIL + x) + channel];
            count++;
        }
    }
    return sum / count;
}

uint32_t tr_triangle_color(const BaseColor *base_color, const float tint[3], const Uv *uvs) {
    const bool is_textured = base_color->texels != NULL && uvs != NULL;
    uint32_t packed = 0;
    for (size_t c = 0; c < 3; c++) {
        const float texel = is_textured ? texture_channel(base_color, uvs, c) : 255;
        const float fraction = fminf(fmaxf(base_color->color[c] * tint[c], 0), 1);
        packed = packed << 8U | (uint32_t)(texel * powf(fraction, 1 / GAMMA) + 0.5F);
    }
    return packed;
}

void tr_tally_tint(TintTally *tally, const BaseColor *base_color, const float tint[3]) {
    static const float luminances[3] = {0.2126F, 0.7152F, 0.0722F};
    float luminance = 0;
    for (size_t c = 0; c < 3; c++) {
        const float texel = base_color->texels != NULL ? powf(base_color->mean[c] / 255, GAMMA) : 1;
        luminance += luminances[c] * base_color->color[c] * texel * tint[c];
    }
    const float low = fminf(fminf(tint[0], tint[1]), tint[2]);
    const float high = fmaxf(fmaxf(tint[0], tint[1]), tint[2]);
    tally->count++;
    tally->masked += luminance < DARK || (base_color->texels != NULL && low < DARK);
    tally->painted += low > DARK && high - low > DARK;
}

bool tr_is_blend_mask(const TintTally *tally) {
    return 2 * tally->masked > tally->count ||
           (tally->masked > 0 && PAINTED_RARITY * tally->painted < tally->count);
}
