/* Tests what KHR_meshopt_compression adds to the older extension. */
#include "support/program/gltf_writer.h"

#include <stdio.h>

#define VERTEX_COUNT 270
#define STREAM_BYTES 1158

/* What meshoptimizer 1's encoder makes, at level 3 of version 1, of the vertices in the first test.
 * Each has three floats, four shorts and four bytes, which take all three channel modes. */
static const char STREAM[] =
    "oZoKmguqnaqqqqoCYwRRJjBFEmMEUSYwRRJjBFEmMEUSYwRRJjBFEmMEUSYwRRJjBFEmMEUSYwRRJjBFEmMEUSYwRRJj"
    "BFEmMEUSYwRRJjBFEmMEUSYwRRJjBFEmMEUSYwRRJjBFEmMEUSYwRRJjBFEmMEUSYwRRJjBFEmMEUSYwRRJjBFEmMEUS"
    "YwBAEEEAAYABAIAAAUABAEAQBAAAAAF/AQABqqqqqgAUlS8nkj43DwWFvNDZ62te+nvByXicHacPrxq2v40NNFgPD1Fj"
    "49Zy80lBD/AUlS8nkj43Dw8FhbzQ2etrXvp7wcl4nB2nD68atr+NDTRYDw9RY+PWcvNJQQ/wFJUvJ5I+Nw8PBYW80Nnr"
    "a176e8HJeJwdpw+vGra/jQ00WA8PUWPj1nLzSUEP8BSVLyeSPjcPDwASERIREhESERIREhESERIREhESERIREhESERIR"
    "EhESERIREhESERIREhESERIREhESERIREhESERIREhESERIREhESERIREhESERIREhESERIREhESERIREhESERIREhES"
    "ERIREhESERIREhESERIREhESERIREhESERIREhESERIREhESERIREhESERIREhESERIREhESERIREhESERIREhESERIR"
    "EhESERIREhESERIREhESERIREhESERIREhESERIREhESERIREhESERIREhESERIREhESERIREhESERIREhESERIREhES"
    "ERIREhESERIREhESERIREhESERIAAQEBAQBYAQBYAQBYAAEBAQEAAgEAAgEAAqqqqqoCIyIyIyIyIyIyIyIyIyIyIyIy"
    "IyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIy"
    "IyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIyIwACBgoOEhYaHiImKi4yNjo+QkZKTlJWWl5iZmpu"
    "cnZ6foKGio6SlpqeoqaqrrK2ur7CxsrO0tba3uLm6u7y9vr+/fn18e3p5eHd2dXRzcnFwb25tbGtqaWhnZmVkY2JhYF9"
    "eXVxbWllYV1ZVVFNSUVBPTk1MS0pJSEdGRURDQkFAQIGCg4SFhoeIiYqLjI2Oj5CRkpOUlZaXmJmam5ydnp+goaKjpKW"
    "mp6ipqqusra6vsLGys7S1tre4ubq7vL2+v79+fXx7enl4d3Z1dHNycXBvbm1sa2ppaGdmZWRjYmFgX15dXFtaWVhXVlV"
    "UU1JRUE9OTUxLSklIR0ZFRENCQVVVVVVCIiIiIiIiIiIiIiIiIiIiIiIiIiIiIiIiIiIiIiIiIiIiIiIiIiIiIiIiIiI"
    "iIiIiIiIiIiIiIiIiIiIiIiIiJqqmluqnQIEUSYwRRJjAAIFhbzQ2etrABESERIREhESERIREhESAAEAWAABAAIBrrrr"
    "oAMDAwMBAgYKDhIWGh4iJiouMgGIiIiAAACARAAAAAAAAIBE+gAAAAcAAAAAAAAAAAEiAQAA";

static void write_stream(size_t byte_length) {
    char json[4096];
    snprintf(json, sizeof json,
             "{'asset':{'version':'2.0'},'extensionsRequired':['KHR_meshopt_compression'],"
             "'scenes':[{'nodes':[0]}],'nodes':[{'name':'All','mesh':0}],'meshes':[{'primitives':["
             "{'attributes':{'POSITION':0}},{'attributes':{'POSITION':1}},{'attributes':{'POSITION'"
             ":2}}]}],"
             "'accessors':[{'bufferView':0,'componentType':5126,'count':270,'type':'VEC3'},"
             "{'bufferView':0,'byteOffset':12,'componentType':5123,'count':270,'type':'VEC3'},"
             "{'bufferView':0,'byteOffset':20,'componentType':5121,'count':270,'type':'VEC3'}],"
             "'bufferViews':[{'buffer':1,'byteLength':6480,'byteStride':24,'extensions':{'KHR_"
             "meshopt_compression':"
             "{'buffer':0,'byteLength':%zu,'byteStride':24,'count':270,'mode':'ATTRIBUTES'}}}],"
             "'buffers':[{'uri':'data:;base64,%s'},{'byteLength':6480}]}",
             byte_length, STREAM);
    write_json("level.gltf", json);
}

TEST(version_1_of_the_attribute_bitstream_is_decoded) {
    write_stream(STREAM_BYTES);
    const TreadPart *part = part_named(load_level("level.gltf"), "All");
    for (unsigned i = 0; i < VERTEX_COUNT; i++) {
        const unsigned expected[3][3] = {
            {1024 + i * i % 7 * 8, i / 40, 1024 + i * i * i / 5 % 16 * 2},
            {250 + i % 2 * 9, i / 64 * 300, 7},
            {i % 3, i * i % 256, i / 2}};
        for (size_t k = 0; k < 3; k++) {
            assert_vec_near(tread_part_corner(part, k * VERTEX_COUNT + i),
                            xyz(expected[k][0], expected[k][1], expected[k][2]), 0);
        }
    }
}

TEST(a_truncated_bitstream_is_refused) {
    for (size_t length = 1; length < STREAM_BYTES; length += 7) {
        TreadLevel *level = NULL;
        TreadError error;
        write_stream(length);
        assert_false(tread_level_load("level.gltf", NULL, &level, &error));
        assert_contains(error.message, "meshopt data is broken or truncated");
    }
}

TEST(the_color_filter_is_decoded) {
    /* Three equal colours: no deltas, and a baseline of 6-bit luma, orange, green and alpha. */
    struct {
        float corners[9];
        unsigned char stream[28];
    } buffer = {{0, 0, 0, 1, 0, 0, 0, 0, 1}, {0xA1, 0xAA, [21] = 28, 18, (unsigned char)-3, 63}};
    char json[] =
        "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[{'name':'All','mesh':0}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'COLOR_0':1}}]}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"
        "{'bufferView':1,'componentType':5121,'normalized':true,'count':3,'type':'VEC4'}],"
        "'bufferViews':[{'buffer':0,'byteLength':36},{'extensions':{'KHR_meshopt_compression':{'"
        "buffer':0,"
        "'byteOffset':36,'byteLength':26,'byteStride':4,'count':3,'mode':'ATTRIBUTES','filter':'"
        "COLOR'}}}],"
        "'buffers':[{'uri':'level.bin'}]}";
    write_json("level.gltf", json);
    write_bytes("level.bin", &buffer, sizeof buffer);
    const uint32_t color = part_named(load_level("level.gltf"), "All")->colors[0];
    const double linear[3] = {49 / 63.0, 25 / 63.0, 13 / 63.0};
    for (unsigned k = 0; k < 3; k++) {
        assert_near(color >> (16 - 8 * k) & 255U, 255 * pow(linear[k], 1 / 2.2), 1);
    }
}
