/* The harness in RIOT's main thread. */
#include "thread.h"

#include "mb_benchmark.h"

int main(void)
{
    mb_benchmark_start();
    while (mb_benchmark_step())
        thread_yield();
    return 0;
}
