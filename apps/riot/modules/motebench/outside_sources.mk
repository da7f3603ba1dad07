# Builds a RIOT module from its own folder and also MB_SOURCES, which RIOT's rules cannot reach.
MODULE ?= $(notdir $(CURDIR))
mb_object = $(BINDIR)/$(MODULE)/$(basename $(notdir $1)).o
MB_OBJECTS := $(foreach source,$(MB_SOURCES),$(call mb_object,$(source)))

# RIOT keeps the objects named here when it clears out stale ones.
GENOBJC += $(MB_OBJECTS)
include $(RIOTBASE)/Makefile.base

$(MODULE).module: $(MB_OBJECTS)
define mb_rule
$(call mb_object,$1): $1 | $(BINDIR)/$(MODULE)/
	$$(Q)$$(CC) $$(CFLAGS) $$(INCLUDES) -MQ '$$@' -MD -MP -c -o $$@ $$<
endef
$(foreach source,$(MB_SOURCES),$(eval $(call mb_rule,$(source))))
-include $(MB_OBJECTS:.o=.d)
