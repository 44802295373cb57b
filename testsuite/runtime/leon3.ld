/* Places a program in the RAM of QEMU's leon3_generic, with the stack on top.
   QEMU has no scratchpad, so more of its RAM stands in for one.  */

ENTRY (_start)

MEMORY
{
  ram : ORIGIN = 0x40000000, LENGTH = 64M
  scratchpad : ORIGIN = 0x44000000, LENGTH = 16K
}

SECTIONS
{
  .text : { KEEP (*(.text.traps)) *(.text .text.*) } > ram
  .rodata : { *(.rodata .rodata.*) } > ram
  .data : ALIGN (4096) { *(.data .data.*) } > ram
  .got : { *(.got) } > ram
  .bss : { __bss_start = .; *(.bss .bss.* COMMON) __bss_end = .; } > ram
  end = ALIGN (8);
  .tables : { *(.tables .tables.*) } > scratchpad
  __stack_top = ORIGIN (ram) + LENGTH (ram);
}
