COMPONENT = ExampleAppC
include ../modules/motebench/motebench.mk
# With TinyOS's own tools installed, `include $(MAKERULES)` does instead of these two lines.
MB_TOOLS := $(patsubst %/ncc,%,$(shell which ncc))
include ../tools.mk
