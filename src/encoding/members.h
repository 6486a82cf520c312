/* Reads, writes and checks the members that a layout describes. `owner` is always the address of
 * the struct that holds the member. */
#ifndef TREAD_ENCODING_MEMBERS_H
#define TREAD_ENCODING_MEMBERS_H

#include "base/layout.h"

_Static_assert(sizeof(TreadPose) == 7 * sizeof(double) && sizeof(double) == sizeof(uint64_t),
               "vectors, rotations and poses are read as arrays of 64-bit doubles");

static inline bool is_integer(const Member *member) { return member->type < MEMBER_NUMBER; }
static inline size_t double_count(const Member *member) { return member->size / sizeof(double); }

/* Load and store an unsigned integer of 1, 2, 4 or 8 bytes, or the bits of a double. */
uint64_t tr_load_bits(const uint8_t *place, size_t size);
void tr_store_bits(uint8_t *place, size_t size, uint64_t bits);

/* Returns false for a retired member, a list item past the count, and an untracked XR pose. */
bool tr_member_is_in_use(const Layout *layout, const Member *member, const uint8_t *owner);

/* Returns a mask with a bit for each of the member's doubles that is not +0. */
uint64_t tr_doubles_mask(const Member *member, const uint8_t *owner);

/* Returns a mask with a bit for each member that is in use and not zero. */
uint64_t tr_members_mask(const Layout *layout, const uint8_t *owner);

/* Returns an error that names the first member that is in use and out of its range. */
TreadStatus tr_check_members(const Layout *layout, const uint8_t *owner);

#endif
