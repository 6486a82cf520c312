/* Tests the playground's shadows, on screenshots of a plain floor that is seen from above. */
#include "support/program/level_writer.h"
#include "support/program/picture.h"

#define SIDE 240

/* A pixel covers this much of the floor, in m, from an eye 1.65 m above it. */
#define PIXEL (2 * 1.65 * 0.6745 / SIDE)

/* The edge is looked for in this many rows and columns, at the bottom of the picture, where the
 * player's own shadow does not fall. */
#define ROWS 70
#define COLUMNS 60

/* The sun's shadows fall this far toward -X for each metre of height. */
#define SHADOW_RUN (16.0 / 13)

/* The floor is not solid, so it has no grid. A hidden and level floor bears the player. */
static LevelWriter begin_floor(double tilt_degrees) {
    LevelWriter writer = begin_level(0, xyz(0, 0, 0));
    write_box(&writer, "floor-colonly", square_at(0, 0, 20), -1, 0);
    writer.pose.rotation = rotation_about(xyz(0, 0, 1), tilt_degrees);
    write_box(&writer, "floor-nocol", square_at(0, 0, 400), -1, 0);
    return writer;
}

static Picture look(double x, double z, double pitch) {
    output_of("printf '0 pitch=%g\\n0.05 end\\n' > look.txt", pitch);
    output_of(PLAY_ENVIRONMENT "SDL_VIDEODRIVER=offscreen tread play level.obj --spawn %f,0,%f "
                               "--replay look.txt --fast --show '' --size %dx%d --screenshot s.png",
              x, z, SIDE, SIDE);
    return picture_load("s.png", PICTURE_GREY);
}

/* Returns the world's X at which a row of the picture is halfway from sun to shadow, in m. */
static double edge_in_row(const Picture *picture, int row, double camera_x) {
    const unsigned char *pixels = &picture->pixels[(size_t)row * SIDE + (SIDE - COLUMNS) / 2];
    const double sun = pixels[0];
    const double shadow = pixels[COLUMNS - 1];
    assert_between(shadow / sun, 0.5, 0.9);
    const double half = (sun + shadow) / 2;
    int i = 0;
    while (pixels[i + 1] > half) {
        i++;
    }
    const double column = i + 0.5 + (pixels[i] - half) / (pixels[i] - pixels[i + 1]);
    return camera_x + (column - COLUMNS / 2.0) * PIXEL;
}

LONG_TEST(an_edge_is_straight_and_in_its_place_and_stays_there_as_the_camera_moves) {
    LevelWriter writer = begin_floor(0);
    write_box(&writer, "roof", (Rect){3 * SHADOW_RUN, -20, 20, 20}, 2.9, 3);
    end_level(&writer);
    double first = NAN;
    EACH(double, x, 0.1, 0.113, 0.131) {
        Picture picture = look(*x, 30 * *x, -89);
        double least = HUGE_VAL;
        double most = -HUGE_VAL;
        for (int row = SIDE - ROWS; row < SIDE; row++) {
            least = fmin(least, edge_in_row(&picture, row, *x));
            most = fmax(most, edge_in_row(&picture, row, *x));
        }
        picture_release(&picture);
        first = isnan(first) ? least : first;
        assert_between(most - least, 0, 0.005);
        assert_near(least, 0, 0.03);
        assert_near(least, first, 0.003);
    }
}

/* The bottom right quarter of the view takes in every cascade, and not the player's shadow. Each
 * tilt turns the floor further from the sun. Without acne, the brightness changes too slowly to
 * step by more than one. */
LONG_TEST(a_slope_in_the_sun_has_no_acne) {
    EACH(double, tilt, 0, 12, 25) {
        describe_case("%g degrees", *tilt);
        LevelWriter writer = begin_floor(*tilt);
        end_level(&writer);
        Picture picture = look(0, 0, 0);
        int largest_step = 0;
        for (int row = SIDE / 2 + 6; row < SIDE; row++) {
            const unsigned char *pixels = &picture.pixels[(size_t)row * SIDE];
            for (int column = SIDE / 2; column < SIDE - 1; column++) {
                const int step = abs(pixels[column + 1] - pixels[column]);
                largest_step = step > largest_step ? step : largest_step;
            }
        }
        picture_release(&picture);
        assert_between(largest_step, 0, 1);
    }
}
