#include "cli/output.h"
#include "cli/messages.h"

#include <errno.h>
#include <math.h>
#include <string.h>

FILE *output_open(const char *path) {
    FILE *file = fopen(path, "wb");
    if (file == NULL) {
        print_message("%s: cannot write it: %s", path, strerror(errno));
    }
    return file;
}

bool output_close(FILE *file, const char *path) {
    if (file == NULL) {
        return true;
    }
    const bool had_error = ferror(file) != 0;
    return (fclose(file) == 0 && !had_error) ||
           FAIL("%s: cannot write it: %s", path, strerror(errno));
}

double without_minus_zero(double number) { return fabs(number) <= 5e-7 ? 0 : number; }
