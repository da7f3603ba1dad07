; The calling convention, for every assembly file: the MSP430 EABI of clang and msp430-elf-gcc.
; Arguments come in r12 to r15 and then on the stack, r12 holds the result, and r4 to r10 belong
; to the caller.

#if defined(__MSP430X__) && defined(__MSP430X_LARGE__)
#error "motebench's MSP430 assembly needs 16-bit pointers; build with -msmall or use the ref code"
#endif

#define ARG0 r12
#define ARG1 r13
#define ARG2 r14
#define ARG3 r15
#define RESULT r12

; Bytes that save_registers pushes.
#define SAVED_BYTES 14

; 21 cycles.
.macro save_registers
    .irp reg, r4, r5, r6, r7, r8, r9, r10
    push \reg
    .endr
.endm

; 14 cycles.
.macro restore_registers
    .irp reg, r10, r9, r8, r7, r6, r5, r4
    pop \reg
    .endr
.endm

; Starts a function in a section of its own, so that the linker can drop it.
.macro function name
    .section .text.\name, "ax", @progbits
    .balign 2
    .global \name
    .type \name, @function
\name:
.endm

.macro end_function name
    .size \name, . - \name
.endm
