/* The device header that Contiki-NG and TinyOS ask for. Its registers come from Debian's msp430mcu,
 * where a vector is a byte offset; msp430f1611.ld places interrupt handlers by those numbers. */
#ifndef __MSP430F1611__
#error "motebench's stand-in for msp430-gcc knows only the TelosB's MSP430F1611"
#endif
#include <msp430f1611.h>
