#include "support/schemas.h"

#include "encoding/schemas.h"

const Schema *schema_of(const Codec *codec) {
    /* The schemas are in the order of CODECS. */
    static const Schema *const schemas[CODEC_COUNT] = {
        &tr_mover_schema, &tr_walker_schema,      &tr_walker_command_schema,
        &tr_hover_schema, &tr_xr_schema,          &tr_xr_command_schema,
        &tr_car_schema,   &tr_car_command_schema, &tr_pilot_schema,
        &tr_driver_schema};
    return schemas[codec - CODECS];
}
