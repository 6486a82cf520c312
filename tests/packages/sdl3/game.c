/* Passes one of SDL3's events to tread::sdl3, so that the header and the library must agree. */
#include <stdio.h>
#include <tread/sdl.h>

int main(void) {
    TreadSdl sdl = {0};
    TreadInput input = tread_default_input();
    const SDL_Event event = {
        .key = {.type = SDL_EVENT_KEY_DOWN, .scancode = SDL_SCANCODE_W, .down = true}};
    tread_sdl_handle_event(&sdl, &input, &event);
    const bool is_held = tread_input_action(&input, "forward")->button.held;
    printf("SDL %d holds %s\n", SDL_VERSIONNUM_MAJOR(SDL_GetVersion()),
           is_held ? "forward" : "nothing");
    return 0;
}
