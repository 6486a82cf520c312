/* Gives the encoding's tests the private schemas behind the public functions. */
#ifndef TREAD_TESTS_SCHEMAS_H
#define TREAD_TESTS_SCHEMAS_H

#include "support/random/all_controllers.h"
#include "support/retired_members.h"

const Schema *schema_of(const Codec *codec);

#endif
