//go:build !purego

#include "textflag.h"

#define ZERO(s0, s1, s2, s3) \
	VMOVI $0, s0.B16; \
	VMOVI $0, s1.B16; \
	VMOVI $0, s2.B16; \
	VMOVI $0, s3.B16

// The next element of a row of a, times the row of b in V16 to V19.
#define ACCUMULATE(row, s0, s1, s2, s3) \
	VLD1R.P (row)(R5), [V20.S4];   \
	VFMLA   V16.S4, V20.S4, s0.S4; \
	VFMLA   V17.S4, V20.S4, s1.S4; \
	VFMLA   V18.S4, V20.S4, s2.S4; \
	VFMLA   V19.S4, V20.S4, s3.S4

// The assembler has no plain vector sum of floats, so the sums are added times the ones in V20.
#define STORE(s0, s1, s2, s3) \
	VLD1   (R0), [V16.S4, V17.S4, V18.S4, V19.S4]; \
	VFMLA  s0.S4, V20.S4, V16.S4;                  \
	VFMLA  s1.S4, V20.S4, V17.S4;                  \
	VFMLA  s2.S4, V20.S4, V18.S4;                  \
	VFMLA  s3.S4, V20.S4, V19.S4;                  \
	VST1   [V16.S4, V17.S4, V18.S4, V19.S4], (R0); \
	ADD    R3<<2, R0

// addTileNEON is the twin of addTilePortable. The tile's four rows are summed in V0 to V15.
// func addTileNEON(c, a, b *float32, cDown, aDown, aAcross, bDown, inner int)
TEXT ·addTileNEON(SB), NOSPLIT, $0-64
	MOVD c+0(FP), R0
	MOVD a+8(FP), R1
	MOVD b+16(FP), R2
	MOVD cDown+24(FP), R3
	MOVD aDown+32(FP), R4
	MOVD aAcross+40(FP), R5
	MOVD bDown+48(FP), R6
	MOVD inner+56(FP), R7
	LSL  $2, R5
	ADD  R4<<2, R1, R8
	ADD  R4<<2, R8, R9
	ADD  R4<<2, R9, R10
	ZERO(V0, V1, V2, V3)
	ZERO(V4, V5, V6, V7)
	ZERO(V8, V9, V10, V11)
	ZERO(V12, V13, V14, V15)

next:
	VLD1 (R2), [V16.S4, V17.S4, V18.S4, V19.S4]
	ADD  R6<<2, R2
	ACCUMULATE(R1, V0, V1, V2, V3)
	ACCUMULATE(R8, V4, V5, V6, V7)
	ACCUMULATE(R9, V8, V9, V10, V11)
	ACCUMULATE(R10, V12, V13, V14, V15)
	SUB  $1, R7
	CBNZ R7, next

	FMOVS $1.0, F20
	VDUP  V20.S[0], V20.S4
	STORE(V0, V1, V2, V3)
	STORE(V4, V5, V6, V7)
	STORE(V8, V9, V10, V11)
	STORE(V12, V13, V14, V15)
	RET
