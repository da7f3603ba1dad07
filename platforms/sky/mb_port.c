/* Timer B counts CPU cycles, Timer A counts crystal ticks, and USART1 leads to the USB bridge. */
#include "../mb_port.h"
#include "mb_msp430f1611.h"
#include "mb_sky.h"

#define BAUD UINT32_C(115200)

#define P2_MARKER 0x08u /* P2.3, GIO2 on the expansion header */
#define P3_TRANSMIT 0x40u
#define P4_RADIO_SELECT 0x04u
#define P4_FLASH_SELECT 0x10u
#define P4_RADIO_POWER 0x20u
#define P4_FLASH_HOLD 0x80u
#define P5_LEDS 0x70u

/* The selects, the hold and the LEDs are active low. */
static void quieten_board(void)
{
    P2OUT = 0;
    P2DIR = P2_MARKER;
    P4OUT = P4_RADIO_SELECT | P4_FLASH_SELECT | P4_FLASH_HOLD;
    P4DIR = P4_RADIO_SELECT | P4_FLASH_SELECT | P4_FLASH_HOLD | P4_RADIO_POWER;
    P5OUT = P5_LEDS;
    P5DIR = P5_LEDS;
}

static void open_uart(uint32_t clock_hz)
{
    /* Each set bit lengthens one of eight bit times by a cycle. */
    static const uint8_t modulation[8] = {0x00, 0x10, 0x44, 0x4a, 0xaa, 0xb6, 0xee, 0xfe};
    const uint16_t eighths = (uint16_t)((8 * clock_hz + BAUD / 2) / BAUD);

    U1CTL = SWRST | CHAR_8_BITS;
    U1TCTL = SSEL_SMCLK;
    U1BR0 = (uint8_t)(eighths / 8);
    U1BR1 = (uint8_t)(eighths / 8 >> 8);
    U1MCTL = modulation[eighths % 8];
    ME2 |= UTXE1;
    P3SEL = P3_TRANSMIT;
    P3DIR = P3_TRANSMIT;
    U1CTL = CHAR_8_BITS;
}

void mb_sky_start(uint32_t clock_hz)
{
    quieten_board();
    open_uart(mb_sky_tune_clock(clock_hz));
}

void mb_sky_drain(void)
{
    while (!(U1TCTL & TXEPT)) {
    }
}

mb_port_info mb_port_describe(void)
{
    const mb_port_info info = {MB_SKY_TICK_HZ, 16, (unsigned)CHIP_ID_HIGH << 8 | CHIP_ID_LOW};
    return info;
}

void mb_port_write(const char *text, size_t bytes)
{
    while (bytes--) {
        while (!(IFG2 & UTXIFG1)) {
        }
        U1TXBUF = (uint8_t)*text++;
    }
}

void mb_port_open_window(mb_port_marker marker)
{
    const uint8_t pin = marker == MB_PORT_MARKED ? P2_MARKER : 0;

    mb_sky_drain();
    TACTL = TIMER_ACLK | TIMER_CONTINUOUS | TIMER_CLEAR;
    P2OUT |= pin;
    TBCTL = TIMER_SMCLK | TIMER_CONTINUOUS | TIMER_CLEAR;
}

void mb_port_close_window(mb_port_reading *reading)
{
    const uint16_t cycles = TBR;

    P2OUT &= (uint8_t)~P2_MARKER;
    TBCTL = 0;
    /* Timer A is not in step with the CPU, so it can be read safely only when stopped. */
    TACTL &= ~TIMER_CONTINUOUS;
    reading->cycles = cycles;
    reading->ticks = TACTL & TIMER_WRAPPED ? MB_PORT_TOO_LONG : TAR;
}

uintptr_t mb_port_stack_limit(void)
{
    return (uintptr_t)mb_stack_limit;
}
