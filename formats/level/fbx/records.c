/* Assimp accepts some truncated files, and overflows its stack on deep nesting. The walk refuses
 * those files. */
#include "level/fbx/records.h"

#define BINARY_MARK "Kaydara FBX Binary"
#define VERSION_OFFSET 23U
#define HEADER_BYTES 27U
#define FIRST_WIDE_VERSION 7500U /* From this version on, offsets have eight bytes. */

#define BLANKS " \t\r\n\f"

#define TRUNCATED "it is truncated, or is not an FBX file"
#define TOO_DEEP "its records nest beyond the depth limit of 100"

typedef struct Walk {
    char *bytes;
    size_t size, position;
    size_t offset_size;                  /* The number of bytes in a binary file's offsets. */
    size_t depth;                        /* The number of records that are open. */
    uint64_t ends[MAX_FBX_RECORD_DEPTH]; /* The offset at which each open binary record ends. */
    RecordVisitor *visit;
    void *context;
    TreadError *error;
} Walk;

static uint64_t unsigned_at(const char *bytes, size_t size) {
    return read_unsigned((const unsigned char *)bytes, size);
}

/* Takes one value from the start of `rest`. A string starts with its size. An array starts with its
 * count, its packing and its size, which stay in the value. */
static bool take_binary_value(Span *rest, FbxValue *value) {
    static const char scalars[] = "CBYIFLD";
    static const size_t sizes[] = {1, 1, 2, 4, 4, 8, 8};
    const char type = *rest->start;
    const char *scalar = memchr(scalars, type, sizeof scalars - 1);
    const bool is_string = type == 'S' || type == 'R';
    const size_t prefix = is_string ? 4 : 12;
    uint64_t size = scalar != NULL ? sizes[scalar - scalars] : prefix;
    if (scalar == NULL && size < rest->size) {
        size += unsigned_at(rest->start + 1 + prefix - 4, 4);
    }
    if (size >= rest->size) {
        return false;
    }
    const size_t skipped = is_string ? prefix : 0;
    *value = (FbxValue){type, {rest->start + 1 + skipped, (size_t)size - skipped}};
    *rest = (Span){rest->start + 1 + size, rest->size - 1 - (size_t)size};
    return type != '\0';
}

/* A record holds three integers (its end, and the count and size of its values), its name, its
 * values and its children. A record of zeros ends a list. */
static bool walk_record(Walk *walk, bool *is_last) {
    const size_t head = 3 * walk->offset_size + 1;
    char *start = walk->bytes + walk->position;
    const size_t left = walk->size - walk->position;
    if (left < head) {
        return FAIL(walk->error, TRUNCATED);
    }
    const uint64_t end = unsigned_at(start, walk->offset_size);
    const uint64_t size = unsigned_at(start + 2 * walk->offset_size, walk->offset_size);
    FbxRecord record = {.name = {start + head, (unsigned char)start[head - 1]},
                        .depth = walk->depth};
    if (end > walk->size || size > left || head + record.name.size + size > left) {
        return FAIL(walk->error, TRUNCATED);
    }
    Span rest = {start + head + record.name.size, (size_t)size};
    for (size_t i = 0; rest.size > 0; i++) {
        FbxValue skipped;
        if (!take_binary_value(&rest, i < RECORD_VALUES ? &record.values[i] : &skipped)) {
            return FAIL(walk->error, TRUNCATED);
        }
    }
    walk->position += head + record.name.size + (size_t)size;
    *is_last = end == 0 && walk->depth == 0;
    if (walk->depth == MAX_FBX_RECORD_DEPTH) {
        return FAIL(walk->error, TOO_DEEP);
    }
    walk->ends[walk->depth++] = end;
    while (walk->depth > 0 && walk->ends[walk->depth - 1] <= walk->position) {
        walk->depth--;
    }
    return end == 0 || walk->visit(walk->context, &record);
}

static bool walk_binary(Walk *walk) {
    if (walk->size < HEADER_BYTES) {
        return FAIL(walk->error, TRUNCATED);
    }
    walk->position = HEADER_BYTES;
    walk->offset_size = unsigned_at(walk->bytes + VERSION_OFFSET, 4) >= FIRST_WIDE_VERSION ? 8 : 4;
    for (bool is_last = false; !is_last;) {
        if (!walk_record(walk, &is_last)) {
            return false;
        }
    }
    return true;
}

/* Returns the next word, string or mark, or a token of no size at the end of the text. */
static Span next_token(Walk *walk) {
    char *start = walk->bytes + walk->position;
    while (*(start += strspn(start, BLANKS ",")) == ';') {
        start += strcspn(start, "\r\n\f");
    }
    size_t size = strcspn(start, BLANKS ",;:{}\"");
    if (*start == '"') {
        size = 1 + strcspn(start + 1, "\"");
        size += start[size] == '"';
    } else if (size == 0) {
        size = *start != '\0';
    }
    walk->position = (size_t)(start + size - walk->bytes);
    return (Span){start, size};
}

static void add_text_value(FbxRecord *record, size_t index, Span token) {
    const bool is_string = *token.start == '"' && token.size > 1;
    const char *hash = is_string ? NULL : memchr(token.start, '#', token.size);
    if (index < RECORD_VALUES) {
        record->values[index] =
            is_string ? (FbxValue){'S', {token.start + 1, token.size - 2}} : (FbxValue){0, token};
    }
    record->has_nan |= hash != NULL && hash != token.start && hash[-1] == '.';
}

/* A record is a name, a colon and values, with its children in braces. */
static bool walk_text(Walk *walk) {
    FbxRecord record = {0};
    size_t values = 0;
    bool is_connected = false;
    for (Span token; (token = next_token(walk)).size > 0;) {
        const bool is_brace = *token.start == '{' || *token.start == '}';
        if (!is_brace && (*token.start == '"' || token.start[token.size] != ':')) {
            if (*token.start != ':') {
                add_text_value(&record, values++, token);
            }
            continue;
        }
        if (record.name.size > 0 && !walk->visit(walk->context, &record)) {
            return false;
        }
        is_connected |= span_is(token, "Connections");
        walk->depth += *token.start == '{';
        walk->depth -= *token.start == '}' && walk->depth > 0;
        if (walk->depth > MAX_FBX_RECORD_DEPTH) {
            return FAIL(walk->error, TOO_DEEP);
        }
        record =
            (FbxRecord){.name = {token.start, is_brace ? 0 : token.size}, .depth = walk->depth};
        values = 0;
    }
    return (walk->depth == 0 && is_connected) || FAIL(walk->error, TRUNCATED);
}

bool tr_fbx_walk(const List *bytes, RecordVisitor *visit, void *context, TreadError *error) {
    Walk walk = {.bytes = bytes->items,
                 .size = bytes->count,
                 .visit = visit,
                 .context = context,
                 .error = error};
    return strncmp(walk.bytes, BINARY_MARK, strlen(BINARY_MARK)) == 0 ? walk_binary(&walk)
                                                                      : walk_text(&walk);
}
