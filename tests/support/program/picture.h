/* Helpers that load and measure the screenshots that the program has written. */
#ifndef TREAD_TESTS_PICTURE_H
#define TREAD_TESTS_PICTURE_H

#include "support/test.h"

typedef struct Picture {
    unsigned char *pixels; /* Row by row from the top, with `channels` bytes for each pixel. */
    int width, height, channels;
} Picture;

enum { PICTURE_GREY = 1, PICTURE_RGB = 3 };

/* Loads a PNG file from the scratch folder, as PICTURE_GREY or PICTURE_RGB. */
Picture picture_load(const char *name, int channels);
void picture_release(Picture *picture);

/* Returns the fraction of pixels that differ clearly between two grey pictures of one size. */
double picture_difference(const Picture *first, const Picture *second);

/* Runs `tread play` offscreen with each set of options, and returns the picture_difference of the
 * two screenshots, whose size is given as WxH. */
double screenshot_difference(const char *size, const char *first_options,
                             const char *second_options);

/* A rectangle, in fractions of a picture's width and height from its top left corner. */
typedef struct Region {
    double left, top, right, bottom;
} Region;

/* Returns the fraction of a region's pixels that have a pure hue, however they are lit. Each
 * channel of `hue` is 0 or 0xFF, as in 0xFF00FF for magenta. The picture must be PICTURE_RGB. */
double picture_hue_fraction(const Picture *picture, Region region, uint32_t hue);

#endif
