/* Gives the encoding's tests the private schemas behind the public functions. */
#ifndef TREAD_TESTS_SCHEMAS_H
#define TREAD_TESTS_SCHEMAS_H

#include "support/random/all_controllers.h"

#include "encoding/codec.h"

const Schema *schema_of(const Codec *codec);

/* Returns whether an encoding that the decoder has accepted holds a retired member. Only such bytes
 * may change when they are decoded and encoded again. */
bool holds_retired_member(const Schema *schema, const Bytes *bytes);

#endif
