/* The program's colours are sRGB, taken as a plain power of linear light. */
#ifndef TREAD_APP_COMMON_GAMMA_H
#define TREAD_APP_COMMON_GAMMA_H

#define SRGB_GAMMA 2.2

#endif
