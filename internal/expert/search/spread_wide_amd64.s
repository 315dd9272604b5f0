#include "go_asm.h"
#include "textflag.h"

// A set takes two registers, with a row in each lane. Z0 to Z7 are scratch.
#define freeA Z8
#define freeB Z9
#define foodA Z10
#define foodB Z11
#define aboveA Z12
#define aboveB Z13
#define belowA Z14
#define belowB Z15
#define across Z16
#define iYield Z17
#define theyYield Z18

// SUM puts in R8 the cells in Z0 and Z1, and in R9 those in Z2 and Z3.
#define SUM \
	VPOPCNTQ      Z0, Z0;     \
	VPOPCNTQ      Z1, Z1;     \
	VPOPCNTQ      Z2, Z2;     \
	VPOPCNTQ      Z3, Z3;     \
	VPADDQ        Z1, Z0, Z0; \
	VPADDQ        Z3, Z2, Z2; \
	VPSLLQ        $32, Z2, Z2; \
	VPADDQ        Z2, Z0, Z0; \
	VEXTRACTI64X4 $1, Z0, Y1; \
	VPADDQ        Y1, Y0, Y0; \
	VEXTRACTI128  $1, Y0, X1; \
	VPADDQ        X1, X0, X0; \
	VPSHUFD       $0x4e, X0, X1; \
	VPADDQ        X1, X0, X0; \
	VMOVQ         X0, R9;     \
	MOVL          R9, R8;     \
	SHRQ          $32, R9

// BESIDE finds the free cells next to one half of a set. It also sets bits that are no cells, but those are not free.
#define BESIDE(a, b, half, above, below, free, to) \
	VMOVDQA64  above, to;          \
	VMOVDQA64  below, Z4;          \
	VPERMI2D   b, a, to;           \
	VPERMI2D   b, a, Z4;           \
	VPADDD     half, half, Z5;     \
	VPSRLD     $1, half, Z6;       \
	VPTERNLOGD $0xfe, Z5, Z6, Z4;  \
	VPSLLVD    across, half, Z5;   \
	VPSRLVD    across, half, Z6;   \
	VPTERNLOGD $0xfe, Z5, Z6, Z4;  \
	VPTERNLOGD $0xa8, free, Z4, to

#define CLAIM(m, t, free, mine, theirs) \
	VPTERNLOGD $0x10, m, t, free;      \
	VMOVDQA64  m, Z4;                  \
	VPTERNLOGD $0x70, iYield, t, m;    \
	VPTERNLOGD $0x70, theyYield, Z4, t; \
	VPORD      m, mine, mine;          \
	VPORD      t, theirs, theirs

// HUNGER adds a step to the way to food, until some has been found.
#define HUNGER(a, b, hungry, steps) \
	VPTESTMD foodA, a, K1; \
	VPTESTMD foodB, b, K2; \
	KORTESTW K1, K2;       \
	CMOVQNE  DX, hungry;   \
	ADDQ     hungry, steps

// GAIN counts what the sides have just got, in Z0 to Z3.
#define GAIN \
	HUNGER(Z0, Z1, R12, AX); \
	HUNGER(Z2, Z3, R13, CX); \
	SUM;                     \
	ADDQ R8, R10;            \
	ADDQ R9, R11

#define STEP(myA, myB, theirA, theirB, myNextA, myNextB, theirNextA, theirNextB) \
	VPORD (SI), freeA, freeA;                                  \
	VPORD 64(SI), freeB, freeB;                                \
	BESIDE(myA, myB, myA, aboveA, belowA, freeA, Z0);          \
	BESIDE(myA, myB, myB, aboveB, belowB, freeB, Z1);          \
	BESIDE(theirA, theirB, theirA, aboveA, belowA, freeA, Z2); \
	BESIDE(theirA, theirB, theirB, aboveB, belowB, freeB, Z3); \
	CLAIM(Z0, Z2, freeA, myNextA, theirNextA);                 \
	CLAIM(Z1, Z3, freeB, myNextB, theirNextB);                 \
	GAIN;                                                      \
	MOVQ  R10, (BX);                                           \
	MOVQ  R11, 8(BX);                                          \
	ADDQ  $32, BX;                                             \
	ADDQ  $128, SI

// func spreadWideAVX512(s *wideSpread, into *spread, food *set)
TEXT ·spreadWideAVX512(SB), NOSPLIT, $0-24
	MOVQ         s+0(FP), DI
	MOVQ         into+8(FP), BX
	MOVQ         food+16(FP), SI
	VMOVDQU64    (SI), foodA
	VMOVDQU64    64(SI), foodB
	VMOVDQU64    wideSpread_free(DI), freeA
	VMOVDQU64    (wideSpread_free+64)(DI), freeB
	VMOVDQU64    wideSpread_above(DI), aboveA
	VMOVDQU64    (wideSpread_above+64)(DI), aboveB
	VMOVDQU64    wideSpread_below(DI), belowA
	VMOVDQU64    (wideSpread_below+64)(DI), belowB
	VPBROADCASTD wideSpread_across(DI), across
	MOVQ         spread_lengths(BX), AX
	SUBQ         (spread_lengths+8)(BX), AX
	LEAQ         -1(AX), CX
	SARQ         $63, CX
	VPBROADCASTQ CX, iYield
	NOTQ         AX
	SARQ         $63, AX
	VPBROADCASTQ AX, theyYield

	// Z20 to Z23 are what the sides have had since an even step, and Z24 to Z27 since an odd one.
	VMOVDQU64 wideSpread_owned(DI), Z0
	VMOVDQU64 (wideSpread_owned+64)(DI), Z1
	VMOVDQU64 (wideSpread_owned+128)(DI), Z2
	VMOVDQU64 (wideSpread_owned+192)(DI), Z3
	VMOVDQA64 Z0, Z20
	VMOVDQA64 Z1, Z21
	VMOVDQA64 Z2, Z22
	VMOVDQA64 Z3, Z23
	VPXORD    Z24, Z24, Z24
	VPXORD    Z25, Z25, Z25
	VPXORD    Z26, Z26, Z26
	VPXORD    Z27, Z27, Z27
	XORQ      AX, AX
	XORQ      CX, CX
	XORQ      DX, DX
	XORQ      R10, R10
	XORQ      R11, R11
	MOVQ      $1, R12
	MOVQ      $1, R13
	GAIN
	LEAQ      (wideSpread_opens+128)(DI), SI
	ADDQ      $(spread_claims+claims_counts+32), BX

steps:
	STEP(Z20, Z21, Z22, Z23, Z24, Z25, Z26, Z27)
	STEP(Z24, Z25, Z26, Z27, Z20, Z21, Z22, Z23)
	LEAQ (wideSpread_opens+128*const_horizon)(DI), R8
	CMPQ SI, R8
	JLS  steps

	MOVQ      into+8(FP), BX
	MOVQ      AX, (spread_claims+claims_foodAt)(BX)
	MOVQ      CX, (spread_claims+claims_foodAt+8)(BX)
	VPORD     Z24, Z20, Z20
	VPORD     Z25, Z21, Z21
	VPORD     Z26, Z22, Z22
	VPORD     Z27, Z23, Z23
	VMOVDQU64 Z20, wideSpread_owned(DI)
	VMOVDQU64 Z21, (wideSpread_owned+64)(DI)
	VMOVDQU64 Z22, (wideSpread_owned+128)(DI)
	VMOVDQU64 Z23, (wideSpread_owned+192)(DI)
	VZEROUPPER
	RET

// func tallyAVX512(s *wideSpread, among *set) (mine, theirs uint64)
TEXT ·tallyAVX512(SB), NOSPLIT, $0-32
	MOVQ      s+0(FP), DI
	MOVQ      among+8(FP), SI
	VMOVDQU64 (SI), Z4
	VMOVDQU64 64(SI), Z5
	VPANDD    wideSpread_owned(DI), Z4, Z0
	VPANDD    (wideSpread_owned+64)(DI), Z5, Z1
	VPANDD    (wideSpread_owned+128)(DI), Z4, Z2
	VPANDD    (wideSpread_owned+192)(DI), Z5, Z3
	SUM
	MOVQ      R8, mine+16(FP)
	MOVQ      R9, theirs+24(FP)
	VZEROUPPER
	RET
