# The harness and the algorithm as portable C, for boards other than the TelosB.
MB_SOURCES := $(wildcard $(MB_SUBJECT)/*.c)
include ../../modules/motebench/outside_sources.mk
