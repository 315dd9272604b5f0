#include "go_asm.h"
#include "textflag.h"

// START puts the signs in X2, and the end of the values in CX.
#define START \
	ADDQ  BX, CX;             \
	MOVQ  $const_signs, AX;   \
	VMOVQ AX, X2

// ROW puts in AX where the next value's row is. A row has 64 bytes.
#define ROW \
	MOVBQZX (BX), AX;            \
	ANDQ    $const_MaxValue, AX; \
	SHLQ    $6, AX

#define NEXT \
	ADDQ $const_bakedInputBytes, SI; \
	INCQ BX;                         \
	CMPQ BX, CX

// FINISH puts in AX the positive part of Y0 less that of Y1.
#define FINISH \
	VPSUBUSW     Y2, Y0, Y0;    \
	VPSUBUSW     Y2, Y1, Y1;    \
	VPSUBW       Y1, Y0, Y0;    \
	VPSRLW       $15, Y2, Y2;   \
	VPMADDWD     Y2, Y0, Y0;    \
	VEXTRACTI128 $1, Y0, X1;    \
	VPADDD       X1, X0, X0;    \
	VPSHUFD      $0x4e, X0, X1; \
	VPADDD       X1, X0, X0;    \
	VPSHUFD      $0xb1, X0, X1; \
	VPADDD       X1, X0, X0;    \
	VMOVD        X0, AX;        \
	MOVLQSX      AX, AX;        \
	VZEROUPPER

// func sumAVX2(inputs *bakedInput, values *uint8, n int) int
TEXT ·sumAVX2(SB), NOSPLIT, $0-32
	MOVQ         inputs+0(FP), SI
	MOVQ         values+8(FP), BX
	MOVQ         n+16(FP), CX
	START
	VPBROADCASTQ X2, Y2
	VMOVDQA      Y2, Y0
	VMOVDQA      Y2, Y1

input:
	ROW
	VPADDQ (SI)(AX*1), Y0, Y0
	VPADDQ 32(SI)(AX*1), Y1, Y1
	NEXT
	JB     input
	FINISH
	MOVQ   AX, ret+24(FP)
	RET

// func sumAVX512(inputs *bakedInput, values *uint8, n int) int
TEXT ·sumAVX512(SB), NOSPLIT, $0-32
	MOVQ         inputs+0(FP), SI
	MOVQ         values+8(FP), BX
	MOVQ         n+16(FP), CX
	START
	VPBROADCASTQ X2, Z2
	VMOVDQA64    Z2, Z0

input:
	ROW
	VPADDQ        (SI)(AX*1), Z0, Z0
	NEXT
	JB            input
	VEXTRACTI64X4 $1, Z0, Y1
	FINISH
	MOVQ          AX, ret+24(FP)
	RET

#define ADD_EIGHT(at) \
	VMULPS  at(SI), Y0, Y1; \
	VADDPS  at(DI), Y1, Y1; \
	VMOVUPS Y1, at(DI)

// func addAVX2(v, other *vector, times float32)
TEXT ·addAVX2(SB), NOSPLIT, $0-20
	MOVQ         v+0(FP), DI
	MOVQ         other+8(FP), SI
	VBROADCASTSS times+16(FP), Y0
	ADD_EIGHT(0)
	ADD_EIGHT(32)
	ADD_EIGHT(64)
	ADD_EIGHT(96)
	VZEROUPPER
	RET
