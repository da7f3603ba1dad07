#include "mb_benchmark.h"

module BenchmarkC {
  uses interface Boot;
#ifdef MB_RADIO
  uses interface SplitControl as Radio;
#endif
}
implementation {
  task void step() {
    if (mb_benchmark_step())
      post step();
  }

  task void start() {
    mb_benchmark_start();
    post step();
  }

#ifdef MB_RADIO
  event void Boot.booted() { call Radio.start(); }

  event void Radio.startDone(error_t error) {
    if (error == SUCCESS)
      post start();
    else
      call Radio.start();
  }

  event void Radio.stopDone(error_t error) {}
#else
  event void Boot.booted() { post start(); }
#endif
}
