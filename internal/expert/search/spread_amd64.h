// The body of both functions in spread_amd64.s.

	LEAQ     31(SP), R8
	ANDQ     $-32, R8
	VPCMPEQQ hungry, hungry, hungry
	VMOVDQU  spread_lengths(DI), Y0
	YIELDS($0x39, yields1)
	YIELDS($0x4e, yields2)
	YIELDS($0x93, yields3)
	FILL($const_slackStep, X1, Y1)
	VPMAXSD  Y1, Y0, Y0
	FILL($((1-const_maxSlack)&0xffffffff), X15, owed)
	VPADDD   owed, Y0, Y0
	VMOVDQU  Y0, mostOwed
	FILL($(2*const_maxSlack), X6, slack)
	VMOVDQU  slack, mostSlack
	FILL($1, X0, Y0)
	VMOVDQU  Y0, one
	FILL($0x0f0f0f0f0f0f0f0f, X0, Y0)
	VMOVDQU  Y0, nibble

	LEAQ    spread_planes(DI), SI
	LEAQ    plane__size(SI), DX
	CMPQ    spread_first(DI), $1
	JNE     2(PC)
	XCHGQ   SI, DX
	VPBROADCASTQ plane_free(SI), freeS
	VPBROADCASTQ plane_free(DX), freeD
	VMOVDQU plane_heads(SI), evenS
	VMOVDQU plane_heads(DX), evenD
	VPXOR   oddS, oddS, oddS
	VPXOR   oddD, oddD, oddD
	VPXOR   count, count, count
	VPXOR   foodAt, foodAt, foodAt
	VMOVDQA evenS, Y0
	GAIN(SI)
	VMOVDQA evenD, Y0
	GAIN(DX)
	VPSUBQ  hungry, foodAt, foodAt
	MOVQ    $1, AX
	LEAQ    (spread_claims+claims_counts+32)(DI), BX
	CMPQ    spread_sides(DI), $2
	JEQ     two
	CMPQ    spread_first(DI), $const_bothColours
	JEQ     both

oneColour:
	OPEN(SI, freeS)
	OPEN(DX, freeD)
	BESIDE(SI, evenS)
	CLAIM(freeD, oddD)
	GAIN(DX)
	END_STEP
	OPEN(SI, freeS)
	OPEN(DX, freeD)
	BESIDE(DX, oddD)
	CLAIM(freeS, evenS)
	GAIN(SI)
	END_STEP
	CMPQ AX, $const_horizon
	JLE  oneColour
	JMP  done

both:
	OPEN(SI, freeS)
	OPEN(DX, freeD)
	BESIDE(SI, evenS)
	AROUND(DX, evenD)
	CLAIM(freeD, oddD)
	GAIN(DX)
	BESIDE(DX, evenD)
	AROUND(SI, evenS)
	CLAIM(freeS, oddS)
	GAIN(SI)
	END_STEP
	OPEN(SI, freeS)
	OPEN(DX, freeD)
	BESIDE(SI, oddS)
	AROUND(DX, oddD)
	CLAIM(freeD, evenD)
	GAIN(DX)
	BESIDE(DX, oddD)
	AROUND(SI, oddS)
	CLAIM(freeS, evenS)
	GAIN(SI)
	END_STEP
	CMPQ AX, $const_horizon
	JLE  both
	JMP  done

two:
	VMOVDQU spread_lengths(DI), Y0
	YIELDS($0xb1, yields1)
	CMPQ    spread_first(DI), $const_bothColours
	JEQ     bothOfTwo

oneColourOfTwo:
	OPEN(SI, freeS)
	OPEN(DX, freeD)
	BESIDE(SI, evenS)
	CLAIM_OF_TWO(freeD, oddD)
	GAIN(DX)
	END_STEP
	OPEN(SI, freeS)
	OPEN(DX, freeD)
	BESIDE(DX, oddD)
	CLAIM_OF_TWO(freeS, evenS)
	GAIN(SI)
	END_STEP
	CMPQ AX, $const_horizon
	JLE  oneColourOfTwo
	JMP  done

bothOfTwo:
	OPEN(SI, freeS)
	OPEN(DX, freeD)
	BESIDE(SI, evenS)
	AROUND(DX, evenD)
	CLAIM_OF_TWO(freeD, oddD)
	GAIN(DX)
	BESIDE(DX, evenD)
	AROUND(SI, evenS)
	CLAIM_OF_TWO(freeS, oddS)
	GAIN(SI)
	END_STEP
	OPEN(SI, freeS)
	OPEN(DX, freeD)
	BESIDE(SI, oddS)
	AROUND(DX, oddD)
	CLAIM_OF_TWO(freeD, evenD)
	GAIN(DX)
	BESIDE(DX, oddD)
	AROUND(SI, oddS)
	CLAIM_OF_TWO(freeS, evenS)
	GAIN(SI)
	END_STEP
	CMPQ AX, $const_horizon
	JLE  bothOfTwo

done:
	VPXOR   Y0, Y0, Y0
	VPMAXSD Y0, slack, slack
	VMOVDQU slack, (spread_claims+claims_slack)(DI)
	VMOVDQU foodAt, (spread_claims+claims_foodAt)(DI)
	VPOR    oddS, evenS, evenS
	VPOR    oddD, evenD, evenD
	VMOVDQU evenS, plane_owned(SI)
	VMOVDQU evenD, plane_owned(DX)
	LEAQ    (spread_claims+claims_tallies)(DI), BX
	XORQ    AX, AX

tally:
	VPBROADCASTQ plane_tallied(SI)(AX*8), Y0
	VPAND        evenS, Y0, Y0
	COUNT
	VMOVDQA      Y0, Y4
	VPBROADCASTQ plane_tallied(DX)(AX*8), Y0
	VPAND        evenD, Y0, Y0
	COUNT
	VPADDQ       Y4, Y0, Y0
	VMOVDQU      Y0, (BX)
	ADDQ         $32, BX
	INCQ         AX
	CMPQ         AX, $const_tallies
	JLT          tally
	VZEROUPPER
