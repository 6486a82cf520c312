/* Promises that the compiler checks. */
#ifndef TREAD_TESTS_FROZEN_TYPES_H
#define TREAD_TESTS_FROZEN_TYPES_H

/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot be put in parentheses */
#define FIELD(Struct, name, ...)                                                                   \
    _Static_assert(_Generic(((Struct *)0)->name, __VA_ARGS__ : 1), #name)
#define FUNCTION(name, ...) _Static_assert(_Generic(&(name), __VA_ARGS__ : 1), #name)
#define TYPE(Type) _Static_assert(_Generic((Type *)0, Type * : 1), #Type)
/* NOLINTEND(bugprone-macro-parentheses) */
#define VALUE(name, value) _Static_assert((name) - (value) == 0, #name)
#define AT_LEAST(name, value) _Static_assert((name) + 1 > (value), #name)

#endif
