/* USART1 leads to the USB bridge. The port drives it under every system, so that it is quiet in a
 * window, has one speed, and follows a clock that has been retuned. */
#include "../mb_port.h"
#include "mb_msp430f1611.h"
#include "mb_sky.h"

#define BAUD UINT32_C(115200)
#define P3_TRANSMIT 0x40u

void mb_sky_open_uart(uint32_t clock_hz)
{
    /* Each set bit lengthens one of eight bit times by a period of SMCLK. */
    static const uint8_t modulation[8] = {0x00, 0x10, 0x44, 0x4a, 0xaa, 0xb6, 0xee, 0xfe};
    const uint32_t smclk_hz = clock_hz >> (BCSCTL2 >> 1 & 3);
    const uint16_t eighths = (uint16_t)((8 * smclk_hz + BAUD / 2) / BAUD);

    U1CTL = SWRST | CHAR_8_BITS;
    U1TCTL = SSEL_SMCLK | TXEPT; /* read-only on the chip, but Cooja lets a write clear it */
    U1BR0 = (uint8_t)(eighths / 8);
    U1BR1 = (uint8_t)(eighths / 8 >> 8);
    U1MCTL = modulation[eighths % 8];
    ME2 |= UTXE1;
    P3SEL |= P3_TRANSMIT;
    P3DIR |= P3_TRANSMIT;
    U1CTL = CHAR_8_BITS;
}

void mb_sky_drain(void)
{
    while (!(U1TCTL & TXEPT)) {
    }
}

void mb_port_write(const char *text, size_t bytes)
{
    while (bytes--) {
        while (!(IFG2 & UTXIFG1)) {
        }
        U1TXBUF = (uint8_t)*text++;
    }
}
