/* The registers and bits that motebench uses, by the names of TI's family guide (SLAU049). */
#ifndef MB_MSP430F1611_H
#define MB_MSP430F1611_H

#include <stdint.h>

#define REGISTER8(address) (*(volatile uint8_t *)(address))
#define REGISTER16(address) (*(volatile uint16_t *)(address))

#define IFG2 REGISTER8(0x0003)
#define ME2 REGISTER8(0x0005)
#define UTXIFG1 0x20u
#define UTXE1 0x20u

#define P2OUT REGISTER8(0x0029)
#define P2DIR REGISTER8(0x002a)
#define P3DIR REGISTER8(0x001a)
#define P3SEL REGISTER8(0x001b)
#define P4OUT REGISTER8(0x001d)
#define P4DIR REGISTER8(0x001e)
#define P5OUT REGISTER8(0x0031)
#define P5DIR REGISTER8(0x0032)

#define DCOCTL REGISTER8(0x0056)
#define BCSCTL1 REGISTER8(0x0057)
#define BCSCTL2 REGISTER8(0x0058)
#define XT2OFF 0x80u
#define DIVA_8 0x30u

#define U1CTL REGISTER8(0x0078)
#define U1TCTL REGISTER8(0x0079)
#define U1MCTL REGISTER8(0x007b)
#define U1BR0 REGISTER8(0x007c)
#define U1BR1 REGISTER8(0x007d)
#define U1TXBUF REGISTER8(0x007f)
#define SWRST 0x01u
#define CHAR_8_BITS 0x10u
#define TXEPT 0x01u
#define SSEL_SMCLK 0x20u

#define TACTL REGISTER16(0x0160)
#define TAR REGISTER16(0x0170)
#define TBCTL REGISTER16(0x0180)
#define TBCCTL6 REGISTER16(0x018e)
#define TBR REGISTER16(0x0190)
#define TBCCR6 REGISTER16(0x019e)

/* The same in both timers. */
#define TIMER_ACLK 0x0100u
#define TIMER_SMCLK 0x0200u
#define TIMER_CONTINUOUS 0x0020u
#define TIMER_CLEAR 0x0004u
#define TIMER_WRAPPED 0x0001u
#define CAPTURE_RISING 0x4000u
#define CAPTURE_INPUT_B 0x1000u
#define CAPTURE_SYNCHRONOUS 0x0800u
#define CAP 0x0100u
#define CCIFG 0x0001u

/* In the bootloader's ROM, high byte first: F1 6C on an MSP430F1611. */
#define CHIP_ID_HIGH REGISTER8(0x0ff0)
#define CHIP_ID_LOW REGISTER8(0x0ff1)

#endif
