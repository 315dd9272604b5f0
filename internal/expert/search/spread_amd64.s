#include "go_asm.h"
#include "textflag.h"

#define light X0 // owned, by side
#define dark X1
#define freeLight X2
#define freeDark X3
#define eastLight X4
#define westLight X5
#define eastDark X6
#define westDark X7
#define yields X8
#define half X9
#define halfAndOne X10

// BOTH loads one word for both sides.
#define BOTH(from, to) \
	MOVQ       from, to; \
	PUNPCKLQDQ to, to

// COPY puts a colour's cells in X11 to X14, to be moved east, west, south and north.
#define COPY(cells, hasEast, hasWest) \
	MOVO cells, X11;   \
	MOVO cells, X12;   \
	MOVO cells, X13;   \
	MOVO cells, X14;   \
	PAND hasEast, X11; \
	PAND hasWest, X12

// CLAIM gives each side the free cells that it reached, and ends the step in AX.
#define CLAIM(owned, free) \
	POR    X12, X11;                       \
	POR    X14, X13;                       \
	POR    X13, X11;                       \
	BOTH(spread_opens(DI)(AX*8), X14);     \
	POR    free, X14;                      \
	PAND   X14, X11;                       \
	PSHUFD $0x4e, X11, X12;                \
	MOVO   X11, free;                      \
	POR    X12, free;                      \
	PANDN  X14, free;                      \
	PAND   yields, X12;                    \
	PANDN  X11, X12;                       \
	POR    X12, owned;                     \
	LEAQ   (AX)(AX*1), BX;                 \
	MOVOU  owned, spread_owned(DI)(BX*8);  \
	INCQ   AX

// func runSpread(s *spread)
TEXT ·runSpread(SB), NOSPLIT, $0-8
	MOVQ   s+0(FP), DI
	MOVQ   spread_owned+32(DI), light
	MOVHPS spread_owned+40(DI), light
	MOVQ   spread_owned+48(DI), dark
	MOVHPS spread_owned+56(DI), dark
	MOVQ   spread_yields(DI), yields
	MOVHPS spread_yields+8(DI), yields
	BOTH(spread_free(DI), freeLight)
	BOTH(spread_free+8(DI), freeDark)
	BOTH(spread_hasEast(DI), eastLight)
	BOTH(spread_hasEast+8(DI), eastDark)
	BOTH(spread_hasWest(DI), westLight)
	BOTH(spread_hasWest+8(DI), westDark)
	MOVQ   spread_halfRow(DI), AX
	MOVQ   AX, half
	INCQ   AX
	MOVQ   AX, halfAndOne
	MOVQ   $3, AX

round:
	COPY(light, eastLight, westLight)
	PSRLQ $1, X12
	PSLLQ half, X13
	PSRLQ halfAndOne, X14
	CLAIM(dark, freeDark)
	CMPQ  AX, $const_narrowSteps
	JAE   done

	COPY(dark, eastDark, westDark)
	PSLLQ $1, X11
	PSLLQ halfAndOne, X13
	PSRLQ half, X14
	CLAIM(light, freeLight)
	JMP   round

done:
	RET
