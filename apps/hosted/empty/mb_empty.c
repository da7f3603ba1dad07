/* Stands in for the benchmark, to weigh a system and its application alone. */
#include "../mb_benchmark.h"

void mb_benchmark_start(void)
{
}

int mb_benchmark_step(void)
{
    return 0;
}
