/* Finds retired members in an encoding. The fuzzers use this file too, so it needs no cmocka. */
#ifndef TREAD_TESTS_RETIRED_MEMBERS_H
#define TREAD_TESTS_RETIRED_MEMBERS_H

#include "encoding/codec.h"

/* Returns whether an encoding that the decoder has accepted holds a retired member. Only such bytes
 * may change when they are decoded and encoded again. */
bool holds_retired_member(const Schema *schema, const uint8_t *bytes);

#endif
