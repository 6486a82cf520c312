/* The recursion in this file goes only as deep as the layouts nest. */
#include "encoding/members.h"

#include <string.h>

typedef union Integer {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
} Integer;

uint64_t tr_load_bits(const uint8_t *place, size_t size) {
    Integer value;
    switch (size) {
    case 1:
        return *place;
    case 2:
        memcpy(&value, place, 2);
        return value.u16;
    case 4:
        memcpy(&value, place, 4);
        return value.u32;
    default:
        memcpy(&value, place, 8);
        return value.u64;
    }
}

void tr_store_bits(uint8_t *place, size_t size, uint64_t bits) {
    Integer value = {.u64 = bits};
    if (size == 1) {
        value.u8 = (uint8_t)bits;
    } else if (size == 2) {
        value.u16 = (uint16_t)bits;
    } else if (size == 4) {
        value.u32 = (uint32_t)bits;
    }
    memcpy(place, &value, size);
}

static uint64_t load_integer(const Member *member, const uint8_t *owner) {
    return tr_load_bits(owner + member->offset, member->size);
}

bool tr_member_is_in_use(const Layout *layout, const Member *member, const uint8_t *owner) {
    return !member->is_retired &&
           (member->needs == 0 || load_integer(&layout->members[0], owner) >= member->needs);
}

uint64_t tr_doubles_mask(const Member *member, const uint8_t *owner) {
    uint64_t mask = 0;
    for (size_t i = 0; i < double_count(member); i++) {
        const uint8_t *place = owner + member->offset + i * sizeof(double);
        mask |= (uint64_t)(tr_load_bits(place, sizeof(double)) != 0) << i;
    }
    return mask;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
uint64_t tr_members_mask(const Layout *layout, const uint8_t *owner) {
    uint64_t mask = 0;
    for (size_t i = 0; i < layout->count; i++) {
        const Member *member = &layout->members[i];
        if (!tr_member_is_in_use(layout, member, owner)) {
            continue;
        }
        uint64_t content = 0;
        if (member->type == MEMBER_STRUCT) {
            content = tr_members_mask(member->layout, owner + member->offset);
        } else {
            content =
                is_integer(member) ? load_integer(member, owner) : tr_doubles_mask(member, owner);
        }
        mask |= (uint64_t)(content != 0) << i;
    }
    return mask;
}

static bool integer_is_in_range(const Member *member, uint64_t value) {
    const uint64_t max = (uint64_t)member->max;
    switch (member->type) {
    case MEMBER_FLAG:
        return value <= 1;
    case MEMBER_WHOLE:
        return value <= max;
    case MEMBER_BITS:
        return (value & ~max) == 0;
    case MEMBER_ONE_BIT:
        return (value & max) != 0 && (value & (value - 1)) == 0;
    default:
        return true;
    }
}

static bool doubles_are_in_range(const Member *member, const uint8_t *owner) {
    double x[sizeof(TreadPose) / sizeof(double)] = {0};
    memcpy(x, owner + member->offset, member->size);
    const Vec3 vector = vec(x[0], x[1], x[2]);
    switch (member->type) {
    case MEMBER_NUMBER:
        return within(x[0], member->min, member->max);
    case MEMBER_VECTOR:
        return vec_less_equal(vec_all(member->min), vector) &&
               vec_less_equal(vector, vec_all(member->max));
    case MEMBER_DIRECTION:
        return vec_length2(vector) <= 1 + QUAT_LENGTH2_TOLERANCE;
    case MEMBER_ROTATION:
        return quat_is_valid((TreadQuat){x[0], x[1], x[2], x[3]});
    default:
        return pose_is_valid((TreadPose){vector, {x[3], x[4], x[5], x[6]}});
    }
}

/* NOLINTNEXTLINE(misc-no-recursion) */
TreadStatus tr_check_members(const Layout *layout, const uint8_t *owner) {
    for (const Member *member = layout->members; member < layout->members + layout->count;
         member++) {
        if (!tr_member_is_in_use(layout, member, owner)) {
            continue;
        }
        if (member->type == MEMBER_STRUCT) {
            TRY(tr_check_members(member->layout, owner + member->offset));
        } else if (is_integer(member) ? !integer_is_in_range(member, load_integer(member, owner))
                                      : !doubles_are_in_range(member, owner)) {
            return bad_value(member->error);
        }
    }
    return success();
}
