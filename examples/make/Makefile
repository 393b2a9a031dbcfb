# `make` builds ramp.spv, and `make check` runs it.
KERNELCC ?= kernelcc
TARGET ?= vulkan
MODULES := ramp.spv

all: $(MODULES)

%.spv: %.cl
	"$(KERNELCC)" $< -target $(TARGET) -o $@ -MD -MP

check: ramp.spv
	kernelcc-run $< ramp --global 4 'int[4]'

.PHONY: all check
-include $(MODULES:.spv=.d)
