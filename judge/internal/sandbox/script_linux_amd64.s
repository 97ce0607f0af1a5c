#include "go_asm.h"
#include "textflag.h"

#define SYS_clone 56

// func cloneInto(flags, filterKey uintptr, first *step) int
TEXT ·cloneInto(SB),NOSPLIT|NOFRAME,$0-32
	MOVQ	flags+0(FP), DI
	MOVQ	filterKey+8(FP), R9
	MOVQ	first+16(FP), BX
	XORL	SI, SI
	XORL	DX, DX
	XORL	R10, R10
	XORL	R8, R8
	MOVL	$SYS_clone, AX
	SYSCALL
	TESTQ	AX, AX
	JZ	follow
	MOVQ	AX, ret+24(FP)
	RET

// The new process stays here until it execs or exits. BX is the current step.
follow:
	MOVQ	step_number(BX), AX
	MOVQ	(step_args+0)(BX), DI
	MOVQ	(step_args+8)(BX), SI
	MOVQ	(step_args+16)(BX), DX
	MOVQ	(step_args+24)(BX), R10
	MOVQ	(step_args+32)(BX), R8
	MOVQ	(step_args+40)(BX), R9
	SYSCALL
	CMPL	AX, step_match(BX)
	JEQ	matched
	MOVL	AX, step_result(BX)
	TESTQ	AX, AX
	JS	failed
	MOVQ	step_out(BX), CX
	MOVL	AX, (CX)
	MOVQ	step_next(BX), BX
	JMP	follow
matched:
	MOVQ	step_onMatch(BX), BX
	JMP	follow
failed:
	MOVQ	step_onError(BX), BX
	JMP	follow
