/* Start-up for a bare LEON3 as QEMU's leon3_generic models it: traps, a stack,
   putchar on the UART, and an exit that prints its status and halts.

     sparc-elf-gcc -nostdlib -T leon3.ld leon3-start.S freestanding.c ... -lgcc
     qemu-system-sparc -M leon3_generic -nographic -monitor none -kernel a.out

   With -DNEWLIB it leaves putchar and exit to the C library; see newlib-system.c.

   Assemble it without -fPIC, under which `set' gives offsets into the GOT.  */

#ifndef NEWLIB
#define board_put putchar
#define board_halt exit
#endif

#define WINDOWS 8
#define UART 0x80000100
#define UART_STATUS 4
#define UART_CONTROL 8
#define UART_ENABLE 3
#define UART_READY 4
#define PSR_FPU_SUPERVISOR_NO_INTERRUPTS 0x1f80
#define PSR_TRAPS 0x20
#define FRAME 96

/* A write to %psr, %wim or %tbr takes effect three instructions later.  */
	.macro	write value, register
	wr	\value, \register
	nop; nop; nop
	.endm

	.macro	spill_window
	std	%l0, [%sp];      std	%l2, [%sp + 8]
	std	%l4, [%sp + 16]; std	%l6, [%sp + 24]
	std	%i0, [%sp + 32]; std	%i2, [%sp + 40]
	std	%i4, [%sp + 48]; std	%i6, [%sp + 56]
	.endm

	.macro	vectors count, handler
	.rept	\count
	ba,a	\handler
	nop; nop; nop
	.endr
	.endm

	.section .text.traps, "ax"
	.balign	4096
traps:	vectors	1, _start
	vectors	4, unexpected_trap
	vectors	1, window_overflow
	vectors	1, window_underflow
	vectors	0x83 - 7, unexpected_trap
	vectors	1, flush_windows
	vectors	0x100 - 0x84, unexpected_trap

	.global	_start
_start:	set	PSR_FPU_SUPERVISOR_NO_INTERRUPTS, %g1
	write	%g1, %psr
	write	2, %wim
	set	traps, %g2
	write	%g2, %tbr
	or	%g1, PSR_TRAPS, %g1
	write	%g1, %psr
	set	__stack_top - FRAME, %sp
	clr	%fp
	set	UART, %g1
	mov	UART_ENABLE, %g2
	st	%g2, [%g1 + UART_CONTROL]
	set	__bss_start, %o0
	set	__bss_end, %o2
	sub	%o2, %o0, %o2
	call	memset
	 clr	%o1
	clr	%o0
	call	main
	 clr	%o1
	call	exit
	 nop

/* QEMU's own status is 0 after any halt, so the program's goes to the UART.  */
	.global	board_halt
board_halt:
	and	%o0, 0xff, %g4
	set	exit_text, %g3
1:	ldub	[%g3], %o0
	tst	%o0
	be	2f
	 inc	%g3
	call	board_put
	 nop
	ba,a	1b

	.macro	put_digit unit
	mov	'0', %o0
3:	cmp	%g4, \unit
	bl	4f
	 nop
	sub	%g4, \unit, %g4
	ba	3b
	 inc	%o0
4:	call	board_put
	 nop
	.endm

2:	cmp	%g4, 10
	bl	5f
	 cmp	%g4, 100
	bl	6f
	 nop
	put_digit 100
6:	put_digit 10
5:	put_digit 1
	call	board_put
	 mov	10, %o0
	rd	%psr, %g1
	andn	%g1, PSR_TRAPS, %g1
	write	%g1, %psr
	ta	0		/* With traps off, this halts the processor.  */

	.global	board_put
board_put:
	set	UART, %o1
1:	ld	[%o1 + UART_STATUS], %o2
	btst	UART_READY, %o2
	be	1b
	 nop
	retl
	 st	%o0, [%o1]

unexpected_trap:
	ba	board_halt
	 mov	255, %o0

window_overflow:
	mov	%g1, %l7
	rd	%wim, %l3
	srl	%l3, 1, %g1
	sll	%l3, WINDOWS - 1, %l3
	or	%l3, %g1, %g1
	save
	write	%g1, %wim
	spill_window
	restore
	mov	%l7, %g1
	jmp	%l1
	 rett	%l2

window_underflow:
	rd	%wim, %l3
	sll	%l3, 1, %l4
	srl	%l3, WINDOWS - 1, %l3
	or	%l3, %l4, %l3
	write	%l3, %wim
	restore
	restore
	ldd	[%sp], %l0;      ldd	[%sp + 8], %l2
	ldd	[%sp + 16], %l4; ldd	[%sp + 24], %l6
	ldd	[%sp + 32], %i0; ldd	[%sp + 40], %i2
	ldd	[%sp + 48], %i4; ldd	[%sp + 56], %i6
	save
	save
	jmp	%l1
	 rett	%l2

/* `ta 3', which GCC emits for non-local jumps: spills every window in use and
   leaves the caller's as the only valid one.  */
flush_windows:
	mov	%g1, %l3
	mov	%g2, %l4
	mov	%g3, %l5
	rd	%psr, %g1
	rd	%wim, %g2
	write	0, %wim
1:	restore
	rd	%psr, %g3	/* Its low five bits number the window.  */
	srl	%g2, %g3, %g3
	btst	1, %g3
	bne	2f
	 nop
	spill_window
	ba,a	1b
2:	write	%g1, %psr
	add	%g1, 2, %g3
	and	%g3, WINDOWS - 1, %g3
	mov	1, %g2
	sll	%g2, %g3, %g2
	write	%g2, %wim
	mov	%l3, %g1
	mov	%l4, %g2
	mov	%l5, %g3
	jmp	%l2
	 rett	%l2 + 4

	.section .rodata
exit_text:
	.asciz	"\n*** EXIT code "
