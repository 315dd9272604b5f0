#include "go_asm.h"
#include "textflag.h"

// func addRows(sum *layer, inputs []bakedInput, values []uint8)
TEXT ·addRows(SB), NOSPLIT, $0-56
	MOVQ  sum+0(FP), DI
	MOVQ  inputs_base+8(FP), SI
	MOVQ  inputs_len+16(FP), CX
	MOVQ  values_base+32(FP), BX
	MOVOU 0(DI), X0
	MOVOU 16(DI), X1
	MOVOU 32(DI), X2
	MOVOU 48(DI), X3
	ADDQ  BX, CX
	JMP   test

input:
	MOVBQZX (BX), AX
	ANDQ    $const_MaxValue, AX
	SHLQ    $6, AX              // a row has 64 bytes
	MOVOU   0(SI)(AX*1), X4
	MOVOU   16(SI)(AX*1), X5
	MOVOU   32(SI)(AX*1), X6
	MOVOU   48(SI)(AX*1), X7
	PADDQ   X4, X0
	PADDQ   X5, X1
	PADDQ   X6, X2
	PADDQ   X7, X3
	ADDQ    $const_bakedInputBytes, SI
	INCQ    BX

test:
	CMPQ  BX, CX
	JB    input
	MOVOU X0, 0(DI)
	MOVOU X1, 16(DI)
	MOVOU X2, 32(DI)
	MOVOU X3, 48(DI)
	RET
