#include "mb_linux.h"

#define CLOCK_MONOTONIC 1

#if defined(__x86_64__)

enum { SYS_READ = 0, SYS_WRITE = 1, SYS_CLOCK_GETTIME = 228, SYS_EXIT_GROUP = 231 };

static long system_call(long number, long a, long b, long c)
{
    __asm__ volatile("syscall" : "+a"(number) : "D"(a), "S"(b), "d"(c) : "rcx", "r11", "memory");
    return number;
}

/* The kernel enters with no return address, so the stack is not aligned as after a call. */
#define ENTRY_POINT __attribute__((force_align_arg_pointer))

#elif defined(__aarch64__)

enum { SYS_READ = 63, SYS_WRITE = 64, SYS_CLOCK_GETTIME = 113, SYS_EXIT_GROUP = 94 };

static long system_call(long number, long a, long b, long c)
{
    register long x8 __asm__("x8") = number, x0 __asm__("x0") = a;
    register long x1 __asm__("x1") = b, x2 __asm__("x2") = c;
    __asm__ volatile("svc 0" : "+r"(x0) : "r"(x8), "r"(x1), "r"(x2) : "memory");
    return x0;
}

#define ENTRY_POINT

#else
#error "the native target needs Linux on x86-64 or AArch64"
#endif

long mb_linux_read_input(void *buffer, size_t bytes)
{
    return system_call(SYS_READ, 0, (long)buffer, (long)bytes);
}

long mb_linux_write_output(const void *buffer, size_t bytes)
{
    return system_call(SYS_WRITE, 1, (long)buffer, (long)bytes);
}

long long mb_linux_monotonic_ns(void)
{
    long seconds_and_ns[2] = {0, 0};
    system_call(SYS_CLOCK_GETTIME, CLOCK_MONOTONIC, (long)seconds_and_ns, 0);
    return seconds_and_ns[0] * 1000000000LL + seconds_and_ns[1];
}

ENTRY_POINT void _start(void)
{
    system_call(SYS_EXIT_GROUP, main(), 0, 0);
}
