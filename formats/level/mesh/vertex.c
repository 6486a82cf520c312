#include "level/mesh/vertex.h"

#include <math.h>
#include <tread/vector.h>

bool tr_check_vertex(TreadVec3 point, TreadError *error) {
    if (!isfinite(point.x) || !isfinite(point.y) || !isfinite(point.z)) {
        return FAIL(error, "a vertex is NaN or infinite");
    }
    return fmax(fmax(fabs(point.x), fabs(point.y)), fabs(point.z)) <= TREAD_MAX_COORDINATE ||
           FAIL(error, "a vertex is beyond the coordinate limit of 1e9");
}

bool tr_parse_vertex(char **rest, TreadVec3 *point, TreadError *error) {
    double numbers[3];
    for (int i = 0; i < 3; i++) {
        const char *word = tr_next_word(rest);
        if (!tread_parse_number(word != NULL ? word : "", &numbers[i], error)) {
            return FAIL_IN(error, "vertex");
        }
    }
    *point = tread_vec3(numbers[0], numbers[1], numbers[2]);
    return true;
}
