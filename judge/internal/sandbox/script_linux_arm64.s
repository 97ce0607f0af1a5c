#include "go_asm.h"
#include "textflag.h"

#define SYS_clone 220

// func cloneInto(flags, filterKey uintptr, first *step) int
TEXT ·cloneInto(SB),NOSPLIT|NOFRAME,$0-32
	MOVD	flags+0(FP), R0
	MOVD	filterKey+8(FP), R5
	MOVD	first+16(FP), R9
	MOVD	ZR, R1
	MOVD	ZR, R2
	MOVD	ZR, R3
	MOVD	ZR, R4
	MOVD	$SYS_clone, R8
	SVC
	CBZ	R0, follow
	MOVD	R0, ret+24(FP)
	RET

// The new process stays here until it execs or exits. R9 is the current step.
follow:
	MOVD	step_number(R9), R8
	MOVD	(step_args+0)(R9), R0
	MOVD	(step_args+8)(R9), R1
	MOVD	(step_args+16)(R9), R2
	MOVD	(step_args+24)(R9), R3
	MOVD	(step_args+32)(R9), R4
	MOVD	(step_args+40)(R9), R5
	SVC
	MOVW	step_match(R9), R10
	CMPW	R10, R0
	BEQ	matched
	MOVW	R0, step_result(R9)
	TBNZ	$63, R0, failed
	MOVD	step_out(R9), R10
	MOVW	R0, (R10)
	MOVD	step_next(R9), R9
	B	follow
matched:
	MOVD	step_onMatch(R9), R9
	B	follow
failed:
	MOVD	step_onError(R9), R9
	B	follow
