CONTIKI_PROJECT = example
all: $(CONTIKI_PROJECT)
MAKE_NET = MAKE_NET_NULLNET
MODULES_REL += ../modules/motebench
CFLAGS += -DAES_128_CONF=mb_aes_128_driver
include $(CONTIKI)/Makefile.include
