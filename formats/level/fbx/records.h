/* Walks the records of an FBX file, text or binary, without building a tree. */
#ifndef TREAD_FORMATS_LEVEL_FBX_RECORDS_H
#define TREAD_FORMATS_LEVEL_FBX_RECORDS_H

#include "level/load_context.h"

#define RECORD_VALUES 5 /* Later values of a record are skipped. */

/* A part of the file's bytes. */
typedef struct Span {
    char *start;
    size_t size;
} Span;

typedef struct FbxValue {
    char type;  /* A binary file's code for the type. In a text it is S, or else 0 for a word. */
    Span bytes; /* The value without its type, its quotes or its length. */
} FbxValue;

typedef struct FbxRecord {
    Span name;
    size_t depth; /* The number of records that hold this one. */
    FbxValue values[RECORD_VALUES];
    bool has_nan; /* Any of a text's values is written as Windows writes NaN or infinity. */
} FbxRecord;

typedef bool RecordVisitor(void *context, const FbxRecord *record);

/* Visits each record before its children. Fails if the file is truncated or nests too deeply. */
bool tr_fbx_walk(const List *bytes, RecordVisitor *visit, void *context, TreadError *error);

static inline bool span_is(Span span, const char *text) {
    return span.size == strlen(text) &&
           (span.size == 0 || memcmp(span.start, text, span.size) == 0);
}

/* Spoils a name in the file's bytes, so that Assimp does not know it. */
static inline void hide(Span name) { *name.start = '_'; }

#endif
