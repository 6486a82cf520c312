#include "test.h"

#include <stdio.h>

static char current_case[512];

void describe_case(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(current_case, sizeof current_case, format, arguments);
    va_end(arguments);
}

void fail_at(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprint_error(format, arguments);
    va_end(arguments);
    print_error("\nLast case described: %s\n", current_case);
    _fail(file, line);
    abort();
}

void skip_test(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprint_message(format, arguments);
    va_end(arguments);
    print_message("\n");
    skip();
    abort();
}

void check_equal(uint64_t value, uint64_t expected, const char *name, const char *file, int line) {
    if (value != expected) {
        fail_at(file, line, "%s is %lld, not %lld", name, (long long)value, (long long)expected);
    }
}

void check_between(double value, double low, double high, const char *name, const char *file,
                   int line) {
    if (!(value >= low && value <= high)) {
        fail_at(file, line, "%s is %.9g, not from %.9g to %.9g", name, value, low, high);
    }
}

void check_contains(const char *text, const char *words, const char *file, int line) {
    if (strstr(text, words) == NULL) {
        fail_at(file, line, "\"%.2000s\" does not say \"%s\"", text, words);
    }
}

void check_status(TreadStatus status, TreadCode code, const char *words, const char *file,
                  int line) {
    if (status.code != code) {
        fail_at(file, line, "status %d (%s), not %d", status.code, status.message, code);
    }
    check_contains(status.message, words, file, line);
}

long environment_number(const char *name, long otherwise) {
    const char *text = getenv(name);
    return text != NULL ? strtol(text, NULL, 10) : otherwise;
}

/* This is a 64-bit linear congruential generator, of which only the good upper bits are used. */
double random_between(Random *random, double low, double high) {
    random->state = random->state * 6364136223846793005U + 1442695040888963407U;
    const uint64_t mixed = (random->state ^ random->state >> 29U) * 0x9E3779B97F4A7C15U;
    return low + (high - low) * ldexp((double)(mixed >> 11U), -53);
}

bool random_chance(Random *random, double chance) { return random_between(random, 0, 1) < chance; }
size_t random_below(Random *random, size_t count) {
    return (size_t)random_between(random, 0, (double)count);
}

TreadVec3 random_point(Random *random, double half_extent) {
    const double x = random_between(random, -half_extent, half_extent);
    const double y = random_between(random, -half_extent, half_extent);
    return xyz(x, y, random_between(random, -half_extent, half_extent));
}

TreadVec3 random_direction(Random *random) {
    const TreadVec3 point = random_point(random, 1);
    return tread_scale(point, 1 / tread_length(point));
}

TreadQuat random_rotation(Random *random) {
    const TreadVec3 axis = random_direction(random);
    return rotation_about(axis, random_between(random, 0, 360));
}

TreadQuat rotation_about(TreadVec3 axis, double degrees) {
    const TreadVec3 v = tread_scale(axis, sin(degrees * TREAD_DEGREES / 2) / tread_length(axis));
    return (TreadQuat){v.x, v.y, v.z, cos(degrees * TREAD_DEGREES / 2)};
}

static void *counting_allocate(void *context, size_t size) {
    AllocationCounter *counter = context;
    if (++counter->allocations == counter->refuse_at) {
        return NULL;
    }
    counter->bytes += size;
    return malloc(size);
}

static void counting_release(void *context, void *memory, size_t size) {
    ((AllocationCounter *)context)->bytes -= size;
    free(memory);
}

TreadAllocator counting_allocator(AllocationCounter *counter) {
    return (TreadAllocator){counting_allocate, counting_release, counter};
}

bool is_setting_wanted(const char *name) {
    const char *words = getenv("TREAD_SETTING");
    for (const char *remaining = words; remaining != NULL && *remaining != '\0';) {
        char word[64];
        const int length = (int)strcspn(remaining, ",");
        snprintf(word, sizeof word, "%.*s", length, remaining);
        if (strstr(name, word) != NULL) {
            return true;
        }
        remaining += length + (remaining[length] == ',');
    }
    return words == NULL;
}
