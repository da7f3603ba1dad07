#ifndef MB_CURUPIRA2_SBOX_H
#define MB_CURUPIRA2_SBOX_H

#include <stdint.h>

/* The S-box of both Curupira ciphers. It is its own inverse. */
extern const uint8_t mb_curupira2_sbox[256];

#endif
