/* As much of the C library as an image has. Compilers expand the built-ins where that is cheaper,
 * as they would beside a full library, and otherwise call the functions in runtime/. */
#ifndef MB_STRING_H
#define MB_STRING_H

#include <stddef.h>

void *memcpy(void *to, const void *from, size_t bytes);
void *memmove(void *to, const void *from, size_t bytes);
void *memset(void *to, int value, size_t bytes);
int memcmp(const void *a, const void *b, size_t bytes);

#define memcpy(to, from, bytes) __builtin_memcpy(to, from, bytes)
#define memset(to, value, bytes) __builtin_memset(to, value, bytes)

#endif
