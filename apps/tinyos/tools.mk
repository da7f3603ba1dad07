# Includes TinyOS's make rules, set up for motebench's tools in $(MB_TOOLS) in place of the ones
# from 2012. None of TinyOS's own tools need be installed.
TOSDIR := $(TOSROOT)/tos
export TOSDIR
SHELL := $(MB_TOOLS)/mb-sh
override MSPGCC_VER_OK = 1

# The defaults ask for tos-ident-flags and tos-write-image, which only Deluge needs.
TINYOS_MAKEDEFAULTS = /dev/null
DEFAULT_LOCAL_GROUP ?= 0x22
OPTFLAGS ?= -Os
.PHONY: build_tosimage

# TinyOS calls it as: MSP_BSL -c PORT -r -e -I -p IMAGE
BSL ?= $(or $(PORT),any)
MOTEBENCH ?= motebench
override MSP_BSL = @mb_bsl() { if [ "$$2" = any ]; then $(MOTEBENCH) upload "$$7"; \
	else $(MOTEBENCH) upload --port="$$2" "$$7"; fi; }; mb_bsl
override MSP_BSL_FLAGS =

include $(TOSROOT)/support/make/Makerules
