/* Mutates an encoding by changing one member of its value. The members come from the layout tables,
 * so the fuzzer reaches a new member without a seed that holds it. Changing bytes seldom adds a
 * member, since a mask, a length and the member's own bytes must all agree. */
#include "encoding/schemas.h"
#include "fuzz.h"

#include <tread/tread.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

#define MAX_VALUE_SIZE 4096

static unsigned choose(uint64_t *random, size_t count) {
    *random = *random * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)((*random >> 33U) % count);
}

static void change_leaf(const Member *member, uint8_t *place, uint64_t *random) {
    if (is_integer(member)) {
        const uint64_t values[] = {0, 1, choose(random, 16), (uint64_t)1 << choose(random, 16),
                                   (uint64_t)member->max};
        store_bits(place, member->size, values[choose(random, 5)]);
    } else {
        const double values[] = {0,           1,          1e-300, choose(random, 64) / 16.0 - 2,
                                 member->min, member->max};
        place += sizeof(double) * choose(random, double_count(member));
        memcpy(place, &values[choose(random, 6)], sizeof(double));
    }
}

static void change_member(const Layout *layout, uint8_t *owner, uint64_t *random) {
    const Member *member = &layout->members[choose(random, layout->count)];
    while (member->type == MEMBER_STRUCT && !member->is_retired) {
        owner += member->offset;
        member = &member->layout->members[choose(random, member->layout->count)];
    }
    if (!member->is_retired) {
        change_leaf(member, owner + member->offset, random);
    }
}

static bool change_value(const Schema *schema, uint8_t *data, size_t *size, size_t capacity,
                         uint64_t *random) {
    _Alignas(double) uint8_t value[MAX_VALUE_SIZE];
    _Alignas(double) uint8_t scratch[MAX_VALUE_SIZE] = {0};
    EXPECT(schema->size <= MAX_VALUE_SIZE);
    if (tr_decode(schema, value, scratch, data, *size, NULL).code != TREAD_OK) {
        return false;
    }
    change_member(schema->layout, value, random);
    return tr_encode(schema, value, data, capacity, size).code == TREAD_OK;
}

/* One mutation in four is libFuzzer's own, which tests the decoder's refusals. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    static const Schema *const schemas[] = {
        &tr_mover_schema, &tr_walker_schema,      &tr_walker_command_schema,
        &tr_hover_schema, &tr_xr_schema,          &tr_xr_command_schema,
        &tr_car_schema,   &tr_car_command_schema, &tr_pilot_schema,
        &tr_driver_schema};
    uint64_t random = seed;
    for (size_t i = 0; i < sizeof schemas / sizeof schemas[0] && seed % 4 != 0; i++) {
        if (change_value(schemas[i], data, &size, capacity, &random)) {
            return size;
        }
    }
    return LLVMFuzzerMutate(data, size, capacity);
}
