/* The TelosB with no operating system. */
#ifndef MB_SKY_H
#define MB_SKY_H

#include <stdint.h>

/* ACLK is the 32,768 Hz crystal divided by 8, so that a 16-bit timer spans 16 seconds. */
#define MB_SKY_TICK_HZ 4096u

/* Sets up the pins, tunes the CPU's clock as near to `clock_hz` as it goes, and opens the UART. */
void mb_sky_start(uint32_t clock_hz);

/* Waits until the last bit of output has left the pin. */
void mb_sky_drain(void);

/* Returns the clock that was reached. */
uint32_t mb_sky_tune_clock(uint32_t clock_hz);

/* From sky.ld. Between them lies the RAM that nothing else uses. */
extern uint8_t mb_bss_end[], mb_stack_limit[];

#endif
