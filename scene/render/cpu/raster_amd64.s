//go:build !purego

#include "go_asm.h"
#include "textflag.h"

DATA counting<>+0(SB)/4, $0.0
DATA counting<>+4(SB)/4, $1.0
DATA counting<>+8(SB)/4, $2.0
DATA counting<>+12(SB)/4, $3.0
DATA counting<>+16(SB)/4, $4.0
DATA counting<>+20(SB)/4, $5.0
DATA counting<>+24(SB)/4, $6.0
DATA counting<>+28(SB)/4, $7.0
DATA counting<>+32(SB)/4, $8.0
GLOBL counting<>(SB), RODATA|NOPTR, $36

// Values that are the same in all lanes, kept on the stack.
#define U_A 0(SP)
#define U_B 32(SP)
#define U_C 64(SP)
#define V_A 96(SP)
#define V_B 128(SP)
#define V_C 160(SP)
#define U_MASK 192(SP)
#define V_MASK 224(SP)
#define SHIFT 256(SP)
#define ONE 288(SP)
#define EIGHT 320(SP)
#define NAME 352(SP)
#define FIRST_Y 384(SP)
#define STIPPLE 416 // a mask for each of the pattern's rows
#define STRIP_W 672 // w, s and t at y = 0, for even rows and for odd ones
#define STRIP_S 736
#define STRIP_T 800

#define SPREAD(from, to) VBROADCASTSS from, Y0; VMOVUPS Y0, to

// STRIP keeps plane.X * x + plane.Z for the even rows and for the odd ones, whose x are in Y8 and Y9.
#define STRIP(plane, to) \
	VBROADCASTSS plane(BX), Y1; VBROADCASTSS (plane+8)(BX), Y2 \
	VMULPS Y8, Y1, Y3; VADDPS Y2, Y3, Y3; VMOVUPS Y3, to(SP)   \
	VMULPS Y9, Y1, Y3; VADDPS Y2, Y3, Y3; VMOVUPS Y3, (to+32)(SP)

// START_STRIP prepares to go down eight columns.
#define START_STRIP \
	VSUBPS Y10, Y15, Y8; VADDPS Y10, Y15, Y9                               \
	STRIP(face_w, STRIP_W); STRIP(face_s, STRIP_S); STRIP(face_t, STRIP_T) \
	VMOVUPS FIRST_Y, Y0                                                    \
	LEAQ    (R9*4), DX                                                     \
	MOVQ    patch_rows(SI), CX

// TEST leaves w, s and t in Y1, Y2 and Y3, and sets the sign of Y4 in the lanes that pass:
// s, t, w - t and w - s - t * slant are not negative, w is nearer, and the stipple allows it.
#define TEST \
	VMULPS  Y0, Y11, Y1; VMULPS Y0, Y12, Y2; VMULPS Y0, Y13, Y3 \
	MOVQ    DX, AX; SHRQ $3, AX; MOVQ AX, R11                   \
	ANDQ    $0xe0, AX; ANDQ $0x20, R11                          \
	VADDPS  STRIP_W(SP)(R11*1), Y1, Y1                          \
	VADDPS  STRIP_S(SP)(R11*1), Y2, Y2                          \
	VADDPS  STRIP_T(SP)(R11*1), Y3, Y3                          \
	VSUBPS  Y2, Y1, Y4; VMULPS Y14, Y3, Y5; VSUBPS Y5, Y4, Y4   \
	VSUBPS  Y3, Y1, Y5                                          \
	VORPS   Y2, Y3, Y6; VORPS Y5, Y4, Y4; VORPS Y6, Y4, Y4      \
	VMOVUPS tile_nearness(DI)(DX*1), Y7                         \
	VCMPPS  $14, Y7, Y1, Y5                                     \
	VANDPS  STIPPLE(SP)(AX*1), Y5, Y5                           \
	VANDNPS Y5, Y4, Y4

#define STORE \
	VBLENDVPS Y4, Y1, Y7, Y7; VMOVUPS Y7, tile_nearness(DI)(DX*1) \
	VMOVUPS   tile_faces(DI)(DX*1), Y5                            \
	VBLENDVPS Y4, NAME, Y5, Y5; VMOVUPS Y5, tile_faces(DI)(DX*1)

#define NEXT(row, strip) \
	VADDPS ONE, Y0, Y0; ADDQ $(4*const_tileSide), DX; DECQ CX; JG row \
	VADDPS EIGHT, Y15, Y15; ADDQ $8, R9; SUBQ $8, R10; JG strip       \
	VZEROUPPER; RET

#define MASK(row) \
	VADDPS  ·thresholds+(32*row)(SB), Y4, Y0                          \
	VROUNDPS $3, Y0, Y3; VSUBPS Y3, Y0, Y0                            \
	VCMPPS  $13, Y1, Y0, Y3; VCMPPS $1, Y2, Y0, Y0; VANDPS Y3, Y0, Y0 \
	VMOVUPS Y0, (STIPPLE+32*row)(SP)

// func fillAVX2(t *tile, p *patch)
//
// It goes down strips of eight columns, since most faces in a forest are taller than wide.
// Y0 is y, Y15 x and Y10 the stagger; Y11, Y12 and Y13 are the steps of w, s and t down
// the strip; Y14 is the slant. DX is the samples' offset in bytes.
TEXT ·fillAVX2(SB), 0, $864-16
	MOVQ       t+0(FP), DI
	MOVQ       p+8(FP), SI
	MOVQ       patch_upcoming(SI), AX
	PREFETCHT0 (AX)
	PREFETCHT0 64(AX)
	PREFETCHT0 128(AX)
	MOVQ       patch_face(SI), BX
	MOVQ       patch_first(SI), R9
	MOVQ       patch_columns(SI), R10

	SPREAD(counting<>+4(SB), ONE)
	SPREAD(counting<>+32(SB), EIGHT)
	SPREAD(patch_name(SI), NAME)
	SPREAD(patch_y(SI), FIRST_Y)
	VBROADCASTSS face_stipple(BX), Y1
	VBROADCASTSS (face_stipple+4)(BX), Y2
	VBROADCASTSS (face_stipple+8)(BX), Y4
	MASK(0); MASK(1); MASK(2); MASK(3); MASK(4); MASK(5); MASK(6); MASK(7)
	VBROADCASTSS patch_x(SI), Y15
	VADDPS       counting<>(SB), Y15, Y15
	VBROADCASTSS (face_w+4)(BX), Y11
	VBROADCASTSS (face_s+4)(BX), Y12
	VBROADCASTSS (face_t+4)(BX), Y13
	VBROADCASTSS patch_stagger(SI), Y10
	VBROADCASTSS face_slant(BX), Y14
	MOVQ         patch_texels(SI), R8
	TESTQ        R8, R8
	JNZ          cutout

solidStrip:
	START_STRIP

solidRow:
	TEST
	STORE
	NEXT(solidRow, solidStrip)

cutout:
	SPREAD((patch_u+attribute_a)(SI), U_A)
	SPREAD((patch_u+attribute_toB)(SI), U_B)
	SPREAD((patch_u+attribute_toC)(SI), U_C)
	SPREAD((patch_v+attribute_a)(SI), V_A)
	SPREAD((patch_v+attribute_toB)(SI), V_B)
	SPREAD((patch_v+attribute_toC)(SI), V_C)
	SPREAD(patch_uMask(SI), U_MASK)
	SPREAD(patch_vMask(SI), V_MASK)
	SPREAD(patch_shift(SI), SHIFT)

cutoutStrip:
	START_STRIP

cutoutRow:
	TEST
	VTESTPS    Y4, Y4
	JZ         hidden
	VMULPS     U_B, Y2, Y5
	VMULPS     U_C, Y3, Y6
	VADDPS     Y6, Y5, Y5
	VMULPS     V_B, Y2, Y2
	VMULPS     V_C, Y3, Y3
	VADDPS     Y3, Y2, Y2
	VMOVUPS    ONE, Y6
	VDIVPS     Y1, Y6, Y6
	VMULPS     Y6, Y5, Y5
	VMULPS     Y6, Y2, Y2
	VADDPS     U_A, Y5, Y5
	VADDPS     V_A, Y2, Y2
	VCVTTPS2DQ Y5, Y5
	VCVTTPS2DQ Y2, Y2
	VPAND      U_MASK, Y5, Y5
	VPAND      V_MASK, Y2, Y2
	VPSLLVD    SHIFT, Y2, Y2
	VPOR       Y5, Y2, Y2
	VMOVDQU    Y4, Y5
	VPXOR      Y4, Y4, Y4
	VPGATHERDD Y5, (R8)(Y2*4), Y4 // a solid texel has its sign bit set
	STORE

hidden:
	NEXT(cutoutRow, cutoutStrip)
