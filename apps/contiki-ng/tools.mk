# Contiki-NG expects the 2012 msp430-gcc on the PATH. Give it motebench's stand-in by name.
override CC = $(MB_TOOLS)/msp430-gcc
override LD = $(MB_TOOLS)/msp430-gcc
override OBJCOPY = $(MB_TOOLS)/msp430-objcopy
override SIZE = $(MB_TOOLS)/msp430-size
override NM = $(MB_TOOLS)/msp430-nm
WERROR = 0

# `make login` would otherwise compile a terminal inside the user's checkout.
override SERIAL_DUMP_BIN =
override SERIALDUMP = mb_login() { shift; $(MOTEBENCH) login $${1:+--port="$$1"}; }; mb_login
MOTELIST = false
