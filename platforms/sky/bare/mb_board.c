#include "mb_board.h"

#include "../../mb_port.h"
#include "../mb_msp430f1611.h"

#define P4_RADIO_SELECT 0x04u
#define P4_FLASH_SELECT 0x10u
#define P4_RADIO_POWER 0x20u
#define P4_FLASH_HOLD 0x80u
#define P5_LEDS 0x70u

void mb_board_start(void)
{
    /* The selects, the hold and the LEDs are active low. */
    P4OUT = P4_RADIO_SELECT | P4_FLASH_SELECT | P4_FLASH_HOLD;
    P4DIR = P4_RADIO_SELECT | P4_FLASH_SELECT | P4_FLASH_HOLD | P4_RADIO_POWER;
    P5OUT = P5_LEDS;
    P5DIR = P5_LEDS;
    BCSCTL1 |= DIVA_8; /* so that a 16-bit timer spans 16 seconds */
}

uintptr_t mb_port_stack_limit(void)
{
    return (uintptr_t)mb_stack_limit;
}
