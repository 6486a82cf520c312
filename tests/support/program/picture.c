#include "picture.h"
#include "program.h"

#include <stb_image.h>

/* Two greys, each from 0 to 255, differ clearly if they are further apart than this. */
#define CLEAR_DIFFERENCE 16

/* A pixel has a hue if the hue's own channels are more than this many times as bright as the other
 * channels, and are not black. */
#define HUE_CONTRAST 4
#define BLACK 32

Picture picture_load(const char *name, int channels) {
    Picture picture = {.channels = channels};
    int channels_in_file = 0;
    picture.pixels = stbi_load(name, &picture.width, &picture.height, &channels_in_file, channels);
    assert_that(picture.pixels != NULL);
    return picture;
}

void picture_release(Picture *picture) {
    stbi_image_free(picture->pixels);
    *picture = (Picture){0};
}

double picture_difference(const Picture *first, const Picture *second) {
    assert_that(first->channels == PICTURE_GREY && second->channels == PICTURE_GREY);
    assert_that(first->width == second->width && first->height == second->height);
    const int count = first->width * first->height;
    int different = 0;
    for (int i = 0; i < count; i++) {
        different += abs(first->pixels[i] - second->pixels[i]) > CLEAR_DIFFERENCE;
    }
    return (double)different / count;
}

static bool has_hue(const unsigned char *pixel, uint32_t hue) {
    int dimmest_own = UINT8_MAX;
    int brightest_other = 0;
    for (unsigned channel = 0; channel < PICTURE_RGB; channel++) {
        if (hue >> (16 - 8 * channel) & 0xFFU) {
            dimmest_own = pixel[channel] < dimmest_own ? pixel[channel] : dimmest_own;
        } else {
            brightest_other = pixel[channel] > brightest_other ? pixel[channel] : brightest_other;
        }
    }
    return dimmest_own > BLACK && dimmest_own > HUE_CONTRAST * brightest_other;
}

double picture_hue_fraction(const Picture *picture, Region region, uint32_t hue) {
    assert_that(picture->channels == PICTURE_RGB);
    const long left = lround(region.left * picture->width);
    const long right = lround(region.right * picture->width);
    const long top = lround(region.top * picture->height);
    const long bottom = lround(region.bottom * picture->height);
    long matches = 0;
    for (long y = top; y < bottom; y++) {
        for (long x = left; x < right; x++) {
            matches += has_hue(picture->pixels + PICTURE_RGB * (y * picture->width + x), hue);
        }
    }
    return (double)matches / (double)((right - left) * (bottom - top));
}

double screenshot_difference(const char *size, const char *first_options,
                             const char *second_options) {
    Picture pictures[2];
    for (int i = 0; i < 2; i++) {
        output_of(PLAY_ENVIRONMENT
                  "SDL_VIDEODRIVER=offscreen tread play --fast --seconds 0 --size %s "
                  "--screenshot shot.png %s",
                  size, i == 0 ? first_options : second_options);
        pictures[i] = picture_load("shot.png", PICTURE_GREY);
    }
    const double fraction = picture_difference(&pictures[0], &pictures[1]);
    picture_release(&pictures[0]);
    picture_release(&pictures[1]);
    return fraction;
}
