/* Macros that make the compiler check the API's types and constants. tools/check_frozen.py also
 * checks that each struct declares its fields in the order of their FIELD rows. */
#ifndef TREAD_TESTS_FROZEN_TYPES_H
#define TREAD_TESTS_FROZEN_TYPES_H

/* NOLINTBEGIN(bugprone-macro-parentheses): A type cannot be put in parentheses. */
#define FIELD(Struct, name, ...)                                                                   \
    _Static_assert(_Generic(((Struct *)0)->name, __VA_ARGS__ : 1), #name)
#define FUNCTION(name, ...) _Static_assert(_Generic(&(name), __VA_ARGS__ : 1), #name)
#define TYPE(Type) _Static_assert(_Generic((Type *)0, Type * : 1), #Type)
/* NOLINTEND(bugprone-macro-parentheses) */

/* VALUE is for a constant that never changes. Use AT_LEAST for a count, a limit or a size, and
 * HAS_BITS for a mask, because a later release may raise a limit or add bits to a mask. */
#define VALUE(name, value) _Static_assert((name) - (value) == 0, #name)
#define AT_LEAST(name, value) _Static_assert((name) + 1 > (value), #name)
#define HAS_BITS(name, bits, lacking)                                                              \
    _Static_assert(((name) & ((bits) | (lacking))) == (bits), #name)

#endif
