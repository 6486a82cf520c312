/* The samples are one small level in every format, as files in the scratch folder. */
#ifndef TREAD_TESTS_SAMPLES_H
#define TREAD_TESTS_SAMPLES_H

#include "program.h"

#define SAMPLE_TRIANGLES 5
#define SAMPLE_BOUNDS ((TreadBox){{-8, 0, -6}, {8, 2.75, 6}})

#define SAMPLE_NAMES                                                                               \
    "plain.obj", "text.stl", "binary.stl", "text.ply", "binary.ply", "text.fbx", "binary.fbx",     \
        "plain.glb", "plain.gltf", "quantized.glb", "meshopt.glb", "meshopt.gltf",                 \
        "embedded.gltf", "draco.gltf"

/* The start of a text FBX file in metres, with Y up. */
#define FBX_HEADER                                                                                 \
    "FBXHeaderExtension: {\nFBXVersion: 7400\n}\nGlobalSettings: {\nProperties70: {\n"             \
    "P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",100\n"                                   \
    "P: \"TimeMode\", \"enum\", \"\", \"\",11\n}\n}\n"

/* Only the first call writes the samples, so a test must change copies. Skips the test if an
 * encoder is not installed. */
void write_samples(void);

/* Copies a file, with the first occurrence of some bytes replaced. The bytes must occur. */
void write_changed(const char *from, const char *to, const void *old, const void *new, size_t size);

#endif
