/* The TelosB with no operating system. */
#ifndef MB_BOARD_H
#define MB_BOARD_H

#include <stdint.h>

/* Does what a system would before the harness starts. */
void mb_board_start(void);

/* From sky.ld. Between them lies the RAM that nothing else uses. */
extern uint8_t mb_bss_end[], mb_stack_limit[];

#endif
