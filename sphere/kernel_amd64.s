//go:build !purego

#include "go_asm.h"
#include "textflag.h"

DATA lanes<>+0(SB)/8, $0x0000000100000000
DATA lanes<>+8(SB)/8, $0x0000000300000002
DATA lanes<>+16(SB)/8, $0x0000000500000004
DATA lanes<>+24(SB)/8, $0x0000000700000006
GLOBL lanes<>(SB), RODATA|NOPTR, $32

// Turns two neighbouring pixels, RGBA RGBA, into RR GG BB AA.
DATA interleave<>+0(SB)/8, $0x0703060205010400
DATA interleave<>+8(SB)/8, $0x0f0b0e0a0d090c08
GLOBL interleave<>(SB), RODATA|NOPTR, $16

// Copies the low word of each double word into its high word.
DATA lowWords<>+0(SB)/8, $0x0504050401000100
DATA lowWords<>+8(SB)/8, $0x0d0c0d0c09080908
GLOBL lowWords<>(SB), RODATA|NOPTR, $16

#define SPLAT(value, x, y) MOVL value, AX; VMOVD AX, x; VPBROADCASTD x, y

// Loads the pixel pairs above and below sample i into the quad words that mask picks.
// Plain loads are faster than gathers.
#define FIRST(i, top, bottom) \
	MOVL (4*i)(SP), AX; \
	VPBROADCASTQ (SI)(AX*1), top; \
	VPBROADCASTQ (R8)(AX*1), bottom
#define NEXT(i, mask, top, bottom) \
	FIRST(i, Y4, Y5); \
	VPBLENDD $mask, Y4, top, top; \
	VPBLENDD $mask, Y5, bottom, bottom

// Leaves samples i, i+1, i+4 and i+5 in top, a word a channel. unpack picks their weights.
#define FOUR(i, unpack, top) \
	FIRST(i, top, Y3); \
	NEXT((i+1), 0x0c, top, Y3); \
	NEXT((i+4), 0x30, top, Y3); \
	NEXT((i+5), 0xc0, top, Y3); \
	VPSHUFB Y15, top, top; \
	VPSHUFB Y15, Y3, Y3; \
	unpack Y6, Y6, Y4; \
	unpack Y7, Y7, Y5; \
	VPMADDUBSW Y4, top, top; \
	VPMADDUBSW Y4, Y3, Y3; \
	VPSUBW top, Y3, Y3; \
	VPMULHRSW Y5, Y3, Y3; \
	VPADDW Y3, top, top; \
	VPMULHRSW 64(SP), top, top

// Sets a coordinate's eight lanes and its step from one row's start and slope, then moves those a row down.
#define ROW(start, slope, ramp, x, y, stepX, stepY) \
	SPLAT(start, x, y); \
	SPLAT(slope, stepX, stepY); \
	VPMULLD lanes<>(SB), stepY, Y0; \
	VPADDD Y0, y, y; \
	VPSLLD $3, stepY, stepY; \
	ADDL (ramp+ramp_down)(BX), start; \
	ADDL (ramp+ramp_twist)(BX), slope

// func drawAVX2(b *block)
// The frame holds eight source offsets at 0, and constants at 32, 64 and 96.
TEXT ·drawAVX2(SB), NOSPLIT, $128-8
	MOVQ b+0(FP), BX
	MOVQ block_dst(BX), DI
	MOVQ block_src(BX), SI
	MOVQ block_srcStride(BX), R8
	SPLAT(R8, X12, Y12)
	ADDQ SI, R8
	VBROADCASTI128 interleave<>(SB), Y15
	VBROADCASTI128 lowWords<>(SB), Y14
	SPLAT($0x00400040, X0, Y0)
	VMOVDQU Y0, 32(SP)
	SPLAT($0x02000200, X0, Y0) // a rounding shift by acrossBits
	VMOVDQU Y0, 64(SP)
	VPBROADCASTW block_keep(BX), Y0
	VMOVDQU Y0, 96(SP)
	MOVL (block_u+ramp_at)(BX), R9
	MOVL (block_u+ramp_right)(BX), R10
	MOVL (block_v+ramp_at)(BX), R11
	MOVL (block_v+ramp_right)(BX), R12
	MOVQ block_height(BX), DX

row:
	ROW(R9, R10, block_u, X8, Y8, X10, Y10)
	ROW(R11, R12, block_v, X9, Y9, X11, Y11)
	XORQ CX, CX
	PREFETCHT0 128(DI)

step:
	VPSRLD  $16, Y9, Y0
	VPMULLD Y12, Y0, Y0
	VPSRLD  $16, Y8, Y1
	VPSLLD  $2, Y1, Y1
	VPADDD  Y1, Y0, Y0
	VMOVDQU Y0, (SP)

	// Y6 holds the byte weights 64-f and f across, Y7 the 15-bit weight down.
	VPSHUFB Y14, Y8, Y6
	VPSRLW  $10, Y6, Y6
	VPSLLW  $8, Y6, Y0
	VPSUBW  Y6, Y0, Y6
	VPADDW  32(SP), Y6, Y6
	VPSHUFB Y14, Y9, Y7
	VPSRLW  $1, Y7, Y7

	FOUR(0, VPUNPCKLDQ, Y0)
	FOUR(2, VPUNPCKHDQ, Y1)

	// The next cells mostly lie to the right, in more rows than the processor's own prefetcher follows.
	PREFETCHT0 128(SI)(AX*1)
	PREFETCHT0 128(R8)(AX*1)

	CMPL block_keep(BX), $0
	JEQ  store
	VMOVDQU    (DI)(CX*4), Y2
	VPXOR      Y4, Y4, Y4
	VPUNPCKHBW Y4, Y2, Y3
	VPUNPCKLBW Y4, Y2, Y2
	VPSUBW     Y0, Y2, Y2
	VPSUBW     Y1, Y3, Y3
	VPMULHRSW  96(SP), Y2, Y2
	VPMULHRSW  96(SP), Y3, Y3
	VPADDW     Y2, Y0, Y0
	VPADDW     Y3, Y1, Y1

store:
	VPACKUSWB Y1, Y0, Y0
	VMOVDQU   Y0, (DI)(CX*4)
	VPADDD    Y10, Y8, Y8
	VPADDD    Y11, Y9, Y9
	ADDQ      $8, CX
	CMPQ      CX, block_width(BX)
	JLT       step
	ADDQ      block_dstStride(BX), DI
	DECQ      DX
	JNZ       row
	VZEROUPPER
	RET
