MB_PRIMITIVES := $(abspath ../../../../primitives)
MB_CPU := $(CPU)
include $(MB_PRIMITIVES)/primitives.mk
CFLAGS += $(MB_CFLAGS)
include outside_sources.mk
