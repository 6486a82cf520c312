/* The limits on input files, which docs/files.md states. Each limit is far above real use, and low
 * enough that a file is found to be past it within 2 GB of memory. */
#ifndef TREAD_FORMATS_TEXT_LIMITS_H
#define TREAD_FORMATS_TEXT_LIMITS_H

/* This limit also applies to each file that a level refers to. */
#define MAX_LEVEL_MEBIBYTES 1024U
#define MAX_SCRIPT_MEBIBYTES 256U
#define MAX_INI_MEBIBYTES 16U
#define MEBIBYTE ((size_t)1 << 20U)

#define MAX_INI_LINE 190 /* The limit is in bytes, and inih reads 200 at a time. */

#define MAX_SCRIPT_SECONDS 1e6
#define MAX_SCRIPT_ENTRIES 10000000U /* Settings and cues count together. */

#define MAX_TRIANGLES 20000000U
#define MAX_VERTICES 60000000U
#define MAX_NODES 1000000U
/* The time to triangulate a face grows with the square of its number of corners. */
#define MAX_FACE_CORNERS 10000U
#define MAX_FBX_FACE_CORNERS 100000U
#define MAX_FACE_CROSSINGS 1000U
#define MAX_FBX_RECORD_DEPTH 100U /* Real files nest about 6 deep. */
#define MAX_FBX_NODE_DEPTH 1000U  /* Assimp recurses into each node. */
#define MAX_JSON_VALUES 10000000U /* cJSON spends about 120 bytes on each value. */

#endif
