/* The MSP430F1611: 48 KiB of flash, with the vectors at its top, and 10 KiB of RAM. */
MEMORY {
    RAM (rw) : ORIGIN = 0x1100, LENGTH = 0x2800
    flash (rx) : ORIGIN = 0x4000, LENGTH = 0xbfe0
    vectors (r) : ORIGIN = 0xffe0, LENGTH = 0x20
}

ENTRY(mb_reset)
STACK_BYTES = 1536;

SECTIONS {
    .vectors : { KEEP(*(.vectors)) } > vectors
    .text : { *(.text .text.*) } > flash
    .rodata : { *(.rodata .rodata.*) . = ALIGN(2); } > flash

    .data : ALIGN(2) {
        mb_data_start = .;
        *(.data .data.*)
        . = ALIGN(2);
        mb_data_end = .;
    } > RAM AT > flash
    mb_data_in_flash = LOADADDR(.data);

    .bss (NOLOAD) : ALIGN(2) {
        mb_bss_start = .;
        *(.bss .bss.* COMMON)
        . = ALIGN(2);
        mb_bss_end = .;
    } > RAM

    /* The stack is at the top of RAM, and the harness's buffers get what is left below it. This
     * section only makes the linker check that the stack fits. */
    .stack (NOLOAD) : { . += STACK_BYTES; } > RAM
    mb_stack_top = ORIGIN(RAM) + LENGTH(RAM);
    mb_stack_limit = mb_stack_top - STACK_BYTES;
}
