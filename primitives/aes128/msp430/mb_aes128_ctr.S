; mb_status mb_aes128_ctr_blocks(const void *key, uint8_t *counter, uint8_t *out,
;                                const uint8_t *in, size_t blocks);
;
; MSP430; the calling convention is in mb_msp430_abi.inc.
; Registers: mb_aes128_registers.inc.
;
; From one block to the next, usually only byte 15 of the counter changes. It reaches one column in
; round 1, whose four bytes reach one column each in round 2. Everything else in those rounds is
; computed once and kept on the stack, so they take 5 bytes' look-ups instead of 32.

#include "mb_aes128_forward.inc"

; The frame. CACHE is column 0 after round 1, less byte 15's part, then the state after round 2,
; less column 0's part.
#define CACHE_BYTES 20
#define KEY_AT 20
#define COUNTER_AT 22
#define OUT_AT 24
#define IN_AT 26
#define FRAME_BYTES 28
#define BLOCKS_AT FRAME_BYTES+SAVED_BYTES+2

; S[0x52] is 0, so this byte contributes nothing to a round.
#define NOTHING 0x5252

function mb_aes128_ctr_blocks
    save_registers
    push ARG3
    push ARG2
    push ARG1
    push ARG0

.Lfill_cache:
    mov @sp, KEYS
    mov 2(sp), NEW0
    first_round 15
    sub #CACHE_BYTES, sp
    store_words sp, E0, O0
    mov #NOTHING, E0
    mov E0, O0
    round_from_plain
    mov sp, TEMP
    add #4, TEMP
    store_words TEMP, TRADED_LAYOUT

.Lblock:
    mov KEY_AT(sp), KEYS
    mov COUNTER_AT(sp), TEMP
    mov.b 15(TEMP), TEMP
    xor.b 15(KEYS), TEMP
    rla TEMP
    contribute mov, 3, TEMP, O0, O2     ; the traded layout leaves these two free
    mov sp, TEMP
    xor @TEMP+, O0
    xor @TEMP+, O2
    .irp word, TRADED_LAYOUT
    mov @TEMP+, \word
    .endr
    index_low O0, TEMP
    contribute xor, 0, TEMP, E2, NEW0
    index_high O0
    contribute xor, 2, O0, E0, NEW2
    index_low O2, TEMP
    contribute xor, 1, TEMP, E1, O3
    index_high O2
    contribute xor, 3, O2, E3, O1
    add #3 * 16, KEYS
    call #mb_aes128_remaining_rounds

    mov IN_AT(sp), NEW0
    mov OUT_AT(sp), NEW2
    mov NEW0, TEMP
    bis NEW2, TEMP
    rrc TEMP
    jc .Lodd
    .irp word, OUTPUT_LAYOUT
    xor @NEW0+, \word
    .endr
    store_words NEW2, OUTPUT_LAYOUT
.Lstored:
    mov NEW0, IN_AT(sp)
    add #16, OUT_AT(sp)

    mov COUNTER_AT(sp), NEW0
    inc.b 15(NEW0)
    jc .Lcarry
    dec BLOCKS_AT(sp)
    jnz .Lblock
.Lreturn:
    add #FRAME_BYTES, sp
    restore_registers
    clr RESULT
    ret

; The counter is public, so its carries may branch.
.Lcarry:
    mov NEW0, TEMP
    add #15, TEMP
.Lcarry_on:
    dec TEMP
    inc.b 0(TEMP)
    jnc .Lcarried
    cmp NEW0, TEMP
    jne .Lcarry_on
.Lcarried:
    dec BLOCKS_AT(sp)
    jz .Lreturn
    add #CACHE_BYTES, sp
    br #.Lfill_cache

.Lodd:
    .set .Loffset, 0
    .irp word, OUTPUT_LAYOUT
    mov.b @NEW0+, TEMP
    xor \word, TEMP
    mov.b TEMP, .Loffset(NEW2)
    swpb \word
    xor.b @NEW0+, \word
    mov.b \word, .Loffset+1(NEW2)
    .set .Loffset, .Loffset + 2
    .endr
    jmp .Lstored
end_function mb_aes128_ctr_blocks
