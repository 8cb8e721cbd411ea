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
#define FIRST_X 384(SP)
#define FROM 416(SP)
#define TO 448(SP)

#define SPREAD(from, to) VBROADCASTSS from, Y0; VMOVUPS Y0, to

// ROW puts plane.Y * y + plane.Z into a register; y is in Y15.
#define ROW(plane, to) VBROADCASTSS (plane+4)(BX), to; VMULPS Y15, to, to; VBROADCASTSS (plane+8)(BX), Y0; VADDPS Y0, to, to

// func fillAVX2(t *tile, p *patch)
//
// Y0 x; Y1, Y2, Y3 w, s and t; Y4 the lanes that pass; Y7 the row's stipple; Y8, Y9, Y10 the row's w, s and t;
// Y11, Y12, Y13 their steps along it; Y14 the slant; Y15 y.
TEXT ·fillAVX2(SB), 0, $480-16
	MOVQ t+0(FP), DI
	MOVQ p+8(FP), SI
	MOVQ patch_face(SI), BX
	MOVQ patch_texels(SI), R8
	MOVQ patch_first(SI), R9
	MOVQ patch_rows(SI), R10
	LEAQ ·thresholds(SB), R11

	TESTQ R8, R8
	JZ    common
	SPREAD((patch_u+attribute_a)(SI), U_A)
	SPREAD((patch_u+attribute_toB)(SI), U_B)
	SPREAD((patch_u+attribute_toC)(SI), U_C)
	SPREAD((patch_v+attribute_a)(SI), V_A)
	SPREAD((patch_v+attribute_toB)(SI), V_B)
	SPREAD((patch_v+attribute_toC)(SI), V_C)
	SPREAD(patch_uMask(SI), U_MASK)
	SPREAD(patch_vMask(SI), V_MASK)
	SPREAD(patch_shift(SI), SHIFT)

common:
	SPREAD(counting<>+4(SB), ONE)
	SPREAD(counting<>+32(SB), EIGHT)
	SPREAD(patch_name(SI), NAME)
	SPREAD(patch_stipple(SI), FROM)
	SPREAD((patch_stipple+4)(SI), TO)
	VBROADCASTSS patch_x(SI), Y0
	VADDPS       counting<>(SB), Y0, Y0
	VMOVUPS      Y0, FIRST_X
	VBROADCASTSS face_w(BX), Y11
	VBROADCASTSS face_s(BX), Y12
	VBROADCASTSS face_t(BX), Y13
	VBROADCASTSS face_slant(BX), Y14
	VBROADCASTSS patch_y(SI), Y15

row:
	ROW(face_w, Y8)
	ROW(face_s, Y9)
	ROW(face_t, Y10)
	MOVQ    R9, AX
	SHRQ    $1, AX                  // 64 samples a row, and 32 bytes a row of the pattern
	ANDQ    $0xe0, AX
	VMOVUPS (R11)(AX*1), Y7
	VCMPPS  $13, FROM, Y7, Y6       // threshold >= from
	VCMPPS  $1, TO, Y7, Y7          // threshold < to
	VANDPS  Y6, Y7, Y7
	VMOVUPS FIRST_X, Y0
	LEAQ    tile_nearness(DI)(R9*4), DX
	MOVQ    patch_columns(SI), CX

step:
	VMULPS  Y0, Y11, Y1
	VMULPS  Y0, Y12, Y2
	VMULPS  Y0, Y13, Y3
	VADDPS  Y8, Y1, Y1
	VADDPS  Y9, Y2, Y2
	VADDPS  Y10, Y3, Y3
	VSUBPS  Y2, Y1, Y4              // only signs count from here: w - s - t * slant,
	VMULPS  Y14, Y3, Y5
	VSUBPS  Y5, Y4, Y4
	VSUBPS  Y3, Y1, Y5              // w - t, s and t must not be negative
	VORPS   Y2, Y3, Y6
	VORPS   Y5, Y4, Y4
	VORPS   Y6, Y4, Y4
	VCMPPS  $14, (DX), Y1, Y5       // w > nearness
	VANDPS  Y7, Y5, Y5
	VANDNPS Y5, Y4, Y4
	VTESTPS Y4, Y4
	JZ      next
	TESTQ   R8, R8
	JZ      store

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
	VPGATHERDD Y5, (R8)(Y2*4), Y4   // a solid texel has its sign bit set

store:
	VMOVUPS   (DX), Y5
	VBLENDVPS Y4, Y1, Y5, Y5
	VMOVUPS   Y5, (DX)
	VMOVUPS   tile_faces(DX), Y5
	VBLENDVPS Y4, NAME, Y5, Y5
	VMOVUPS   Y5, tile_faces(DX)

next:
	VADDPS EIGHT, Y0, Y0
	ADDQ   $32, DX
	SUBQ   $8, CX
	JG     step
	VADDPS ONE, Y15, Y15
	ADDQ   $const_tileSide, R9
	DECQ   R10
	JG     row
	VZEROUPPER
	RET
