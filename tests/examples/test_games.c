/* Plays the example games in a real window, with real keys and mouse motion. */
#include "support/program/program.h"

/* Returns the fraction of the screen that play.sh saved in which one channel is clearly the
 * brightest: 0 for blue, 1 for green or 2 for red. An XWD file ends with its pixels. */
static double colour_fraction(int channel) {
    enum { PIXELS = 960 * 600 };
    static unsigned char file[PIXELS * 5];
    const size_t size = read_bytes("screen.xwd", file, sizeof file);
    assert_that(size > (size_t)PIXELS * 4);
    int count = 0;
    for (const unsigned char *pixel = file + size - (size_t)PIXELS * 4; pixel < file + size;
         pixel += 4) {
        count += pixel[channel] > pixel[(channel + 1) % 3] + 20 &&
                 pixel[channel] > pixel[(channel + 2) % 3] + 20;
    }
    return (double)count / PIXELS;
}

static void play_to_the_second_gem(const char *game) {
    require_xvfb();
    const char *status = output_of(ON_XVFB "'%s/tests/examples/play.sh' %s", SOURCE_DIR, game);
    assert_between(number_after(status, "Gems left: 1 after"), 3, 120);
    /* The first view has the sky, the grass, and the gems beside a red ramp or wall. */
    assert_between(colour_fraction(0), 0.15, 0.6);
    assert_between(colour_fraction(1), 0.15, 0.7);
    assert_between(colour_fraction(2), 0.002, 0.1);
}

LONG_TEST(the_sdl_game_takes_the_stairs_turns_by_mouse_and_rides_the_lift) {
    play_to_the_second_gem("first_person_sdl");
}

LONG_TEST(the_raylib_game_takes_the_stairs_turns_by_mouse_and_rides_the_lift) {
    require_command("first_person_raylib");
    play_to_the_second_gem("first_person_raylib");
}

LONG_TEST(the_third_person_game_takes_the_stairs_and_climbs_from_a_hang) {
    require_command("third_person_raylib");
    play_to_the_second_gem("third_person_raylib");
}

TEST(the_sdl_game_says_why_it_cannot_open_a_window) {
    const Output output = shell(PLAY_ENVIRONMENT "SDL_VIDEODRIVER=nonsense first_person_sdl");
    assert_int_equal(output.status, 1);
    assert_contains(output.err, "Cannot open a window: nonsense");
}
