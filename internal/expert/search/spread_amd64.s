#include "go_asm.h"
#include "textflag.h"

// These are spread.runPortably, with the four sides in one register. DI is the spread, SI and DX
// are its planes, AX is the step and BX is where its counts go. Y0 to Y4 are scratch.

#define count Y5
#define slack Y6
#define hungry Y7
#define foodAt Y8
#define freeS Y9
#define freeD Y10
#define evenS Y11 // what is owned of SI's plane, since an even step
#define oddD Y12
#define evenD Y13
#define oddS Y14
#define owed Y15 // a side's count less this is its slack

// The stack has where a side is no longer than the one so many lanes on, and some constants.
#define yields1 0(R8)
#define yields2 32(R8)
#define yields3 64(R8)
#define mostOwed 96(R8)
#define mostSlack 128(R8)
#define one 160(R8)
#define nibble 192(R8)

// The bits that are set in each number of four bits.
DATA nibbleCounts<>+0(SB)/8, $0x0302020102010100
DATA nibbleCounts<>+8(SB)/8, $0x0403030203020201
GLOBL nibbleCounts<>(SB), RODATA|NOPTR, $16

#define FILL(n, x, y) \
	MOVQ         n, CX; \
	VMOVQ        CX, x; \
	VPBROADCASTQ x, y

// BESIDE puts in Y0 the cells next to those of a plane.
#define BESIDE(p, cells) \
	VPAND   plane_hasEast(p), cells, Y0; \
	VPAND   plane_hasWest(p), cells, Y1; \
	VPSLLVQ plane_south(p), cells, Y2;   \
	VPSRLVQ plane_north(p), cells, Y3;   \
	VPSLLVQ plane_east(p), Y0, Y0;       \
	VPSRLVQ plane_west(p), Y1, Y1;       \
	VPOR    Y3, Y2, Y2;                  \
	OR3(Y2, Y1, Y0)

// AROUND adds to Y0 the cells over a wrapped edge.
#define AROUND(p, cells) \
	VMOVDQU plane_hasEast(p), Y1;       \
	VMOVDQU plane_hasWest(p), Y2;       \
	VPANDN  cells, Y1, Y1;              \
	VPANDN  cells, Y2, Y2;              \
	VPSRLVQ spread_across(DI), Y1, Y1;  \
	VPSLLVQ spread_across(DI), Y2, Y2;  \
	VPSLLVQ spread_down(DI), cells, Y3; \
	VPSRLVQ spread_down(DI), cells, Y4; \
	OR3(Y2, Y3, Y1);                    \
	OR3(Y4, Y1, Y0)

#define OPEN(p, free) \
	VPBROADCASTQ plane_opens(p)(AX*8), Y1; \
	VPOR         Y1, free, free

// CLAIM shares out the free cells in Y0, and leaves there what each side got.
#define CLAIM(free, owned) \
	VPAND  free, Y0, Y0;   \
	VPERMQ $0x39, Y0, Y1;  \
	VPERMQ $0x4e, Y0, Y2;  \
	VPERMQ $0x93, Y0, Y3;  \
	VPANDN free, Y0, free; \
	VPOR   Y1, Y2, Y4;     \
	VPOR   Y3, Y4, Y4;     \
	VPANDN free, Y4, free; \
	VPAND  yields1, Y1, Y1; \
	OR_AND(yields2, Y2, Y1); \
	OR_AND(yields3, Y3, Y1); \
	VPANDN Y0, Y1, Y0;     \
	VPOR   Y0, owned, owned

// CLAIM_OF_TWO is quicker, as two sides are in the same half of a register.
#define CLAIM_OF_TWO(free, owned) \
	VPAND   free, Y0, Y0;    \
	VPSHUFD $0x4e, Y0, Y1;   \
	VPOR    Y0, Y1, Y2;      \
	VPANDN  free, Y2, free;  \
	VPAND   yields1, Y1, Y1; \
	VPANDN  Y0, Y1, Y0;      \
	VPOR    Y0, owned, owned

// GAIN counts the cells in Y0, and looks for food there.
#define GAIN(p) \
	VPBROADCASTQ (plane_tallied+8*const_tallyFood)(p), Y1; \
	VPAND        Y0, Y1, Y1;                               \
	VPXOR        Y2, Y2, Y2;                               \
	VPCMPEQQ     Y2, Y1, Y1;                               \
	VPAND        Y1, hungry, hungry;                       \
	COUNT;                                                 \
	VPADDQ       Y0, count, count

// END_STEP compares small numbers by their low halves. The slack is not counted before slackStep.
#define END_STEP \
	VMOVDQU  count, (BX);          \
	VPSUBQ   hungry, foodAt, foodAt; \
	VPADDD   one, owed, owed;      \
	VPMINSD  mostOwed, owed, Y1;   \
	VPSUBD   Y1, count, Y1;        \
	VPMINSD  Y1, slack, slack;     \
	CMPQ     AX, $(const_slackStep-1); \
	JNE      2(PC);                \
	VMOVDQU  mostSlack, slack;     \
	ADDQ     $32, BX;              \
	INCQ     AX

#define YIELDS(turn, to) \
	VPERMQ   turn, Y0, Y1;   \
	VPCMPGTQ Y1, Y0, Y1;     \
	VPCMPEQQ Y2, Y2, Y2;     \
	VPXOR    Y2, Y1, Y1;     \
	VMOVDQU  Y1, to

// COUNT counts the bits of each lane of Y0, by looking up their nibbles (Muła, Kurz and Lemire, 2018).
#define COUNT \
	VBROADCASTI128 nibbleCounts<>(SB), Y3; \
	VPSRLQ         $4, Y0, Y1;             \
	VPAND          nibble, Y0, Y0;         \
	VPAND          nibble, Y1, Y1;         \
	VPSHUFB        Y0, Y3, Y0;             \
	VPSHUFB        Y1, Y3, Y1;             \
	VPADDB         Y1, Y0, Y0;             \
	VPXOR          Y2, Y2, Y2;             \
	VPSADBW        Y2, Y0, Y0

#define OR3(a, b, to) VPOR a, b, b; VPOR b, to, to
#define OR_AND(mask, a, to) VPAND mask, a, a; VPOR a, to, to

// func spreadAVX2(s *spread)
TEXT ·spreadAVX2(SB), NOSPLIT, $256-8
	MOVQ s+0(FP), DI
#include "spread_amd64.h"
	RET

#undef COUNT
#undef OR3
#undef OR_AND
#define COUNT VPOPCNTQ Y0, Y0
#define OR3(a, b, to) VPTERNLOGQ $0xfe, a, b, to
#define OR_AND(mask, a, to) VPTERNLOGQ $0xf8, mask, a, to

// func spreadAVX512(s *spread)
TEXT ·spreadAVX512(SB), NOSPLIT, $256-8
	MOVQ s+0(FP), DI
#include "spread_amd64.h"
	RET
