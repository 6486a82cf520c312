// Calls tread::level, tread::files and tread::sdl from C++, so that all that they need must link.
#include <cstdio>
#include <tread/level.h>
#include <tread/sdl.h>

int main(int count, char **arguments) {
    TreadLevel *level = nullptr;
    TreadError error = {"usage: extras LEVEL"};
    if (count != 2 || !tread_level_load(arguments[1], nullptr, &level, &error)) {
        std::fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    std::printf("The level reaches %s\n",
                tread_format_number(tread_level_bounds(level).max.x).text);
    tread_level_destroy(level);
    TreadSdl sdl = {};
    tread_sdl_close(&sdl);
    return 0;
}
