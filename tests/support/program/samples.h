/* One small level in every format, as files in the scratch folder. */
#ifndef TREAD_TESTS_SAMPLES_H
#define TREAD_TESTS_SAMPLES_H

#include "program.h"

#define SAMPLE_TRIANGLES 5
#define SAMPLE_BOUNDS ((TreadBox){{-8, 0, -6}, {8, 2.75, 6}})

#define SAMPLE_NAMES                                                                               \
    "plain.obj", "text.stl", "binary.stl", "text.ply", "binary.ply", "text.fbx", "binary.fbx",     \
        "plain.glb", "plain.gltf", "quantized.glb", "meshopt.glb", "meshopt.gltf",                 \
        "embedded.gltf", "draco.gltf"

/* Only the first call does the work, so a test must change copies. */
void write_samples(void);

/* Copies a file with the first run of some bytes replaced. There must be one. */
void write_changed(const char *from, const char *to, const void *old, const void *new, size_t size);

#endif
