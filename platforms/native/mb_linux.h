/* Linux system calls, made directly. With no C library to build or find, an image links in
 * milliseconds and runs on any distribution. */
#ifndef MB_LINUX_H
#define MB_LINUX_H

#include <stddef.h>

/* Both return the bytes moved, or a negative error. */
long mb_linux_read_input(void *buffer, size_t bytes);
long mb_linux_write_output(const void *buffer, size_t bytes);

long long mb_linux_monotonic_ns(void);

/* Called at start-up, and its result is the exit status. */
int main(void);

#endif
