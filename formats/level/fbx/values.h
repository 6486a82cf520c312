/* Reads the numbers in an FBX record. A value of another type reads as 0. */
#ifndef TREAD_FORMATS_LEVEL_FBX_VALUES_H
#define TREAD_FORMATS_LEVEL_FBX_VALUES_H

#include "level/fbx/records.h"

uint64_t tr_fbx_id(FbxValue value);
double tr_fbx_number(FbxValue value);

/* Returns the number of elements that an array declares. */
uint64_t tr_fbx_array_count(FbxValue value);

/* Appends the elements of an array of numbers, as doubles. */
bool tr_fbx_read_array(FbxValue value, List *numbers, TreadError *error);

#endif
