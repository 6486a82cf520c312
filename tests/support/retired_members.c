#include "retired_members.h"

static uint64_t take_varint(const uint8_t **next) {
    uint64_t value = 0;
    for (unsigned shift = 0;; shift += VARINT_BITS) {
        const uint64_t byte = *(*next)++;
        value |= (byte % VARINT_MORE) << shift;
        if (byte < VARINT_MORE) {
            return value;
        }
    }
}

static void skip_leaf(const Member *member, const uint8_t **next) {
    if (member->type == MEMBER_FLAG) {
        return;
    }
    const uint64_t content = member->type == MEMBER_NUMBER ? 1 : take_varint(next);
    if (!is_integer(member)) {
        *next += sizeof(double) * (size_t)__builtin_popcountll(content);
    }
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static bool find_retired_member(const Layout *layout, const uint8_t **next) {
    uint64_t mask = take_varint(next);
    for (const Member *member = layout->members; mask != 0; member++, mask >>= 1U) {
        if (!(mask & 1U)) {
            continue;
        }
        if (member->is_retired) {
            return true;
        }
        if (member->type != MEMBER_STRUCT) {
            skip_leaf(member, next);
        } else if (find_retired_member(member->layout, next)) {
            return true;
        }
    }
    return false;
}

bool holds_retired_member(const Schema *schema, const uint8_t *bytes) {
    const uint8_t *next = bytes + ENCODING_HEADER_SIZE;
    return find_retired_member(schema->layout, &next);
}
