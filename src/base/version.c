#include <tread/base.h>

const char *tread_version(void) { return TREAD_VERSION; }
