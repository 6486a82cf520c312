/* This library is preloaded into the program, to give it an SDL virtual gamepad and dropped files.
 * It runs the command in a file named "order" in the working directory, and then removes the
 * file. */
#include <SDL.h>
#include <dlfcn.h>
#include <stdio.h>

static void run_command(const char *order) {
    static SDL_Joystick *pad;
    static int device;
    static SDL_Event dropped;
    char *end = NULL;
    const int index = (int)SDL_strtol(order + SDL_strlen("press"), &end, 10);
    const int value = (int)SDL_strtol(end, NULL, 10);
    if (SDL_strcmp(order, "plug") == 0) {
        device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                           SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
        pad = SDL_JoystickOpen(device);
    } else if (SDL_strcmp(order, "unplug") == 0) {
        SDL_JoystickDetachVirtual(device);
    } else if (SDL_strncmp(order, "slide", 5) == 0) {
        SDL_JoystickSetVirtualAxis(pad, index, (Sint16)value);
    } else if (SDL_strncmp(order, "press", 5) == 0) {
        SDL_JoystickSetVirtualButton(pad, index, (Uint8)value);
    } else if (SDL_strncmp(order, "drop ", 5) == 0) {
        dropped.drop = (SDL_DropEvent){.type = SDL_DROPFILE, .file = SDL_strdup(order + 5)};
        SDL_PushEvent(&dropped); /* The program frees the file's name. */
    }
}

int SDL_PollEvent(SDL_Event *event) {
    char order[256] = "";
    FILE *file = fopen("order", "r");
    if (file != NULL) {
        if (fgets(order, sizeof order, file) != NULL) {
            run_command(order);
        }
        fclose(file);
        remove("order");
    }
    int (*poll)(SDL_Event *) = NULL;
    *(void **)&poll = dlsym(RTLD_NEXT, "SDL_PollEvent");
    return poll(event);
}
