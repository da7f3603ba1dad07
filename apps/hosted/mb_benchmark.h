/* The harness as an operating system's application sees it. `motebench subject` supplies the other
 * side, with the algorithm and the job. */
#ifndef MB_BENCHMARK_H
#define MB_BENCHMARK_H

void mb_benchmark_start(void);

/* Times one message size. Returns 0 when there is no more to do; yield to the system otherwise. */
int mb_benchmark_step(void);

#endif
