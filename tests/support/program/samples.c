#include "samples.h"

/* A binary FBX file of version 7.4, being written. Assimp exports no binary FBX that can be read
 * back. */
typedef struct Fbx {
    unsigned char bytes[2048];
    uint32_t size;
    uint32_t starts[8], depth; /* The offsets of the open records, and their number. */
} Fbx;

enum { END_FIELD, COUNT_FIELD, SIZE_FIELD, FIELD_COUNT };

static void put(Fbx *fbx, const void *bytes, size_t size) {
    memcpy(fbx->bytes + fbx->size, bytes, size);
    fbx->size += (uint32_t)size;
}

static void add_to_field(Fbx *fbx, size_t field, uint32_t more) {
    unsigned char *address = fbx->bytes + fbx->starts[fbx->depth - 1] + sizeof more * field;
    uint32_t value = 0;
    memcpy(&value, address, sizeof value);
    memcpy(address, &(uint32_t){value + more}, sizeof value);
}

static void put_head(Fbx *fbx, const char *name) {
    put(fbx, (uint32_t[FIELD_COUNT]){0}, FIELD_COUNT * sizeof(uint32_t));
    put(fbx, &(uint8_t){(uint8_t)strlen(name)}, 1);
    put(fbx, name, strlen(name));
}

static void open_record(Fbx *fbx, const char *name) {
    fbx->starts[fbx->depth++] = fbx->size;
    put_head(fbx, name);
}

static void close_record(Fbx *fbx, bool has_children) {
    if (has_children) {
        put_head(fbx, "");
    }
    add_to_field(fbx, END_FIELD, fbx->size);
    fbx->depth--;
}

/* A string starts with its size, and an array starts with its count, its packing and its size. */
static void put_property(Fbx *fbx, char type, const void *bytes, uint32_t size) {
    const uint32_t start = fbx->size;
    put(fbx, &type, 1);
    if (type == 'd' || type == 'i') {
        put(fbx, (uint32_t[]){size / (type == 'd' ? 8 : 4), 0, size}, 3 * sizeof size);
    } else if (type == 'S') {
        put(fbx, &size, sizeof size);
    }
    put(fbx, bytes, size);
    add_to_field(fbx, COUNT_FIELD, 1);
    add_to_field(fbx, SIZE_FIELD, fbx->size - start);
}

static void put_leaf(Fbx *fbx, const char *name, char type, const void *bytes, uint32_t size) {
    open_record(fbx, name);
    put_property(fbx, type, bytes, size);
    close_record(fbx, false);
}

static void open_object(Fbx *fbx, const char *kind, int64_t id) {
    open_record(fbx, kind);
    put_property(fbx, 'L', &id, sizeof id);
    put_property(fbx, 'S', "part", 4);
    put_property(fbx, 'S', "Mesh", 4);
}

/* Writes a geometry with this id, and its model with the next id. The file states no unit, so it is
 * in centimetres. */
static void put_mesh(Fbx *fbx, int64_t id, const double points[12], const int32_t *corners,
                     uint32_t size) {
    open_object(fbx, "Geometry", id);
    put_leaf(fbx, "Vertices", 'd', points, 12 * sizeof *points);
    put_leaf(fbx, "PolygonVertexIndex", 'i', corners, size);
    close_record(fbx, true);
    open_object(fbx, "Model", id + 1);
    put_leaf(fbx, "Version", 'I', &(int32_t){232}, 4);
    close_record(fbx, true);
}

static void write_binary_fbx(void) {
    static const double ground[] = {-800, 0, -600, 800, 0, -600, 800, 0, 600, -800, 0, 600};
    static const double tent[] = {100, 50, 100, 300, 50, 100, 200, 50, 300, 200, 275, 200};
    static const int32_t quad[] = {3, 2, 1, -1};
    static const int32_t sides[] = {0, 3, -2, 1, 3, -3, 2, 3, -1};
    Fbx fbx = {.size = 0};
    put(&fbx, "Kaydara FBX Binary  \0\x1A\0\xE8\x1C\0\0", 27);
    open_record(&fbx, "FBXHeaderExtension");
    put_leaf(&fbx, "FBXVersion", 'I', &(int32_t){7400}, 4);
    close_record(&fbx, true);
    open_record(&fbx, "Objects");
    put_mesh(&fbx, 1, ground, quad, sizeof quad);
    put_mesh(&fbx, 3, tent, sides, sizeof sides);
    close_record(&fbx, true);
    open_record(&fbx, "Connections");
    for (int64_t id = 1; id <= 4; id++) {
        open_record(&fbx, "C");
        put_property(&fbx, 'S', "OO", 2);
        put_property(&fbx, 'L', &id, sizeof id);
        put_property(&fbx, 'L', &(int64_t){id % 2 == 1 ? id + 1 : 0}, sizeof id);
        close_record(&fbx, false);
    }
    close_record(&fbx, true);
    put_head(&fbx, "");
    write_bytes("binary.fbx", fbx.bytes, fbx.size);
}

void write_samples(void) {
    static bool are_written;
    if (!are_written) {
        EACH(const char *, encoder, "assimp", "gltfpack", "draco_encoder") {
            require_command(*encoder);
        }
        output_of("'%s/tests/write_samples.sh'", SOURCE_DIR);
        write_binary_fbx();
        are_written = true;
    }
}

void write_changed(const char *from, const char *to, const void *old, const void *new,
                   size_t size) {
    static char bytes[16384];
    const size_t count = read_bytes(from, bytes, sizeof bytes);
    size_t offset = 0;
    while (offset + size <= count && memcmp(bytes + offset, old, size) != 0) {
        offset++;
    }
    assert_that(offset + size <= count);
    memcpy(bytes + offset, new, size);
    write_bytes(to, bytes, count);
}
