# Builds the command decoder for a bare LEON3 and runs it under QEMU.
#
#   make                                  first builds the toolchain and plugin
#   make CC=sparc-elf-gcc PLUGIN=FILE     with your own

top = ../..
runtime = $(top)/testsuite/runtime
CC = "$$($(top)/scripts/build-sparc-elf)/sparc-elf-gcc"
CFLAGS = -O2 -mcpu=leon3 -fopt-info
# Leave this out if your compiler finds newlib by itself.
LIBC = -specs=newlib.specs
QEMU = qemu-system-sparc
own_plugin = $(top)/build/sparc-elf/plugin/switchlower.so
PLUGIN = $(own_plugin)
space := $() $()

.PHONY: run clean always
run: build/commands.elf
	@command -v $(QEMU) >/dev/null || \
	  { echo '$(QEMU) is missing: install the package qemu-system-sparc' >&2; exit 1; }
	$(QEMU) -M leon3_generic -nographic -monitor none -kernel $< </dev/null | tee build/uart.txt
	@diff expected.txt build/uart.txt

build/commands.elf: commands.c $(runtime)/leon3-start.S $(runtime)/newlib-system.c \
    $(runtime)/leon3.ld $(subst $(space),\ ,$(PLUGIN))
	mkdir -p build
	$(CC) $(CFLAGS) -fplugin='$(PLUGIN)' $(LIBC) -DNEWLIB -nostartfiles \
	  -T $(runtime)/leon3.ld $(filter %.c %.S,$^) -o $@

$(own_plugin): always
	$(top)/scripts/build sparc-elf

clean:
	rm -rf build
