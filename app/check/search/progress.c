#include "check/search/progress.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#define BAR "########################################"
#define BAR_WIDTH ((int)sizeof BAR - 1)
#define LINE_WIDTH 78

static atomic_bool has_signal;

static void note_signal(int number) {
    (void)number;
    has_signal = true;
}

void catch_interrupts(void) {
    struct sigaction action = {.sa_flags = SA_RESTART};
    action.sa_handler = note_signal;
    sigemptyset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool is_interrupted(void) { return has_signal; }

void progress_show(double fraction, size_t places) {
    if (isatty(STDERR_FILENO)) {
        fprintf(stderr, "\rSearching [%-*.*s] %3d%%, %zu places", BAR_WIDTH,
                (int)(fraction * BAR_WIDTH), BAR, (int)(100 * fraction), places);
    }
}

void progress_clear(void) {
    if (isatty(STDERR_FILENO)) {
        fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
    }
}
