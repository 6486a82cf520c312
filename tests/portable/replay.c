/* Plays recordings on one instruction set, and prints hashes to compare with another build's. The
 * program needs only the core, so it runs wherever the core does. */
#include "hashes.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define TICKS_PER_LINE 200U

static const char *const SETS[] = {[TREAD_SIMD_NONE] = "plain",
                                   [TREAD_SIMD_SSE2] = "sse2",
                                   [TREAD_SIMD_AVX2] = "avx2",
                                   [TREAD_SIMD_NEON] = "neon",
                                   [TREAD_SIMD_WASM] = "wasm"};

static void choose_set(TreadQuery *query, const char *name) {
    for (size_t set = 0; set < sizeof SETS / sizeof *SETS; set++) {
        if (strcmp(name, SETS[set]) == 0 && tread_query_limit_simd(query, (TreadSimd)set) == set) {
            return;
        }
    }
    fprintf(stderr, "replay: this build or processor has no instruction set '%s'\n", name);
    exit(1);
}

static void print_hashes(const char *path, unsigned ticks, const Hashes *hashes) {
    printf("%s tick %u walker %016" PRIx64 " car %016" PRIx64 " hover %016" PRIx64 " xr %016" PRIx64
           " view %016" PRIx64 "\n",
           path, ticks, hashes->walker, hashes->car, hashes->hover, hashes->xr, hashes->view);
}

static void play_frames(Tape *tape, Replayer *replayer) {
    Frame frame = {0};
    Hashes hashes = {0};
    unsigned ticks = 0;
    while (tape_frame(tape, &frame)) {
        if (ticks > 0 && ticks % TICKS_PER_LINE == 0) {
            print_hashes(tape->path, ticks, &hashes);
        }
        replayer_play(replayer, &frame);
        hashes_add(&hashes, replayer, &frame);
        ticks++;
    }
    print_hashes(tape->path, ticks, &hashes);
}

static void replay(const char *path, const char *set) {
    Replayer replayer;
    replayer_open(&replayer);
    choose_set(replayer.query, set);
    Tape tape = tape_open(path, false);
    Shape shape = {0};
    while (tape_shape(&tape, &shape)) {
        replayer_add(&replayer, &shape);
        free(shape.numbers);
    }
    play_frames(&tape, &replayer);
    tape_close(&tape);
    replayer_close(&replayer);
}

int main(int count, char **arguments) {
    if (count < 3) {
        fputs("usage: replay plain|sse2|avx2|neon|wasm RECORDING...\n", stderr);
        return 2;
    }
    for (int i = 2; i < count; i++) {
        replay(arguments[i], arguments[1]);
    }
    return 0;
}
