//go:build !purego

#include "textflag.h"

// One element of a, times the row of b in Y8 and Y9.
#define ACCUMULATE(element, low, high) \
	VBROADCASTSS element, Y10; \
	VFMADD231PS  Y8, Y10, low; \
	VFMADD231PS  Y9, Y10, high

#define STORE(low, high) \
	VADDPS  (DI), low, low;     \
	VADDPS  32(DI), high, high; \
	VMOVUPS low, (DI);          \
	VMOVUPS high, 32(DI);       \
	LEAQ    (DI)(R8*4), DI

// addTileFMA is the twin of addTilePortable. The tile's four rows are summed in Y0 to Y7.
// func addTileFMA(c, a, b *float32, cDown, aDown, aAcross, bDown, inner int)
TEXT ·addTileFMA(SB), NOSPLIT, $0-64
	MOVQ c+0(FP), DI
	MOVQ a+8(FP), SI
	MOVQ b+16(FP), BX
	MOVQ cDown+24(FP), R8
	MOVQ aDown+32(FP), R9
	MOVQ aAcross+40(FP), R10
	MOVQ bDown+48(FP), R11
	MOVQ inner+56(FP), CX
	LEAQ (R9)(R9*2), R12
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1
	VXORPS Y2, Y2, Y2
	VXORPS Y3, Y3, Y3
	VXORPS Y4, Y4, Y4
	VXORPS Y5, Y5, Y5
	VXORPS Y6, Y6, Y6
	VXORPS Y7, Y7, Y7

next:
	VMOVUPS (BX), Y8
	VMOVUPS 32(BX), Y9
	ACCUMULATE((SI), Y0, Y1)
	ACCUMULATE((SI)(R9*4), Y2, Y3)
	ACCUMULATE((SI)(R9*8), Y4, Y5)
	ACCUMULATE((SI)(R12*4), Y6, Y7)
	LEAQ (SI)(R10*4), SI
	LEAQ (BX)(R11*4), BX
	DECQ CX
	JNZ  next

	STORE(Y0, Y1)
	STORE(Y2, Y3)
	STORE(Y4, Y5)
	STORE(Y6, Y7)
	VZEROUPPER
	RET
