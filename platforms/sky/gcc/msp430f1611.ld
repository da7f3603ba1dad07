/* The MSP430F1611 for newlib's start-up code, as Contiki-NG and TinyOS use it. */
MEMORY {
    RAM (rw) : ORIGIN = 0x1100, LENGTH = 0x2800
    flash (rx) : ORIGIN = 0x4000, LENGTH = 0xbfe0
    vectors (r) : ORIGIN = 0xffe0, LENGTH = 0x20
}

ENTRY(__crt0_start)
STACK_BYTES = 1536;

SECTIONS {
    /* GCC names each section for the number in the handler's attribute: here, a byte offset. */
    .vectors : {
        . = 0; KEEP(*(__interrupt_vector_0))
        . = 2; KEEP(*(__interrupt_vector_2))
        . = 4; KEEP(*(__interrupt_vector_4))
        . = 6; KEEP(*(__interrupt_vector_6))
        . = 8; KEEP(*(__interrupt_vector_8))
        . = 10; KEEP(*(__interrupt_vector_10))
        . = 12; KEEP(*(__interrupt_vector_12))
        . = 14; KEEP(*(__interrupt_vector_14))
        . = 16; KEEP(*(__interrupt_vector_16))
        . = 18; KEEP(*(__interrupt_vector_18))
        . = 20; KEEP(*(__interrupt_vector_20))
        . = 22; KEEP(*(__interrupt_vector_22))
        . = 24; KEEP(*(__interrupt_vector_24))
        . = 26; KEEP(*(__interrupt_vector_26))
        . = 28; KEEP(*(__interrupt_vector_28))
        . = 30; SHORT(mb_hold_watchdog)
    } > vectors

    .text : {
        /* mov #0x5a80, &WDTCTL. Clearing a few kilobytes takes longer than the watchdog allows. */
        mb_hold_watchdog = .;
        SHORT(0x40b2) SHORT(0x5a80) SHORT(0x0120)
        KEEP(*(SORT(.crt_*)))
        *(.lowtext .text .text.*)
        . = ALIGN(2);
        *(.rodata .rodata.* .const .const:*)
        . = ALIGN(2);
        __preinit_array_start = .; KEEP(*(.preinit_array)) __preinit_array_end = .;
        __init_array_start = .; KEEP(*(SORT(.init_array.*) .init_array)) __init_array_end = .;
        __fini_array_start = .; KEEP(*(SORT(.fini_array.*) .fini_array)) __fini_array_end = .;
    } > flash

    .data : ALIGN(2) {
        __datastart = .;
        *(.data .data.*)
        . = ALIGN(2);
    } > RAM AT > flash
    __romdatastart = LOADADDR(.data);
    __romdatacopysize = SIZEOF(.data);

    .bss (NOLOAD) : ALIGN(2) {
        __bssstart = .;
        *(.bss .bss.* COMMON)
        . = ALIGN(2);
    } > RAM AT > RAM
    __bsssize = SIZEOF(.bss);

    .noinit (NOLOAD) : { *(.noinit .noinit.*) . = ALIGN(2); _end = .; end = .; } > RAM AT > RAM
    /* Only makes the linker check that the stack fits. */
    .stack (NOLOAD) : { . += STACK_BYTES; } > RAM AT > RAM
    __stack = ORIGIN(RAM) + LENGTH(RAM);

    /DISCARD/ : { *(.resetvec) }
}
