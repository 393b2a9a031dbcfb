// What the SYCL and ESIMD headers ask of the compiler, beyond plain code on
// Clang's vectors. Each back end lowers these; none has a definition.
//
// V, W and Index are Clang vectors of 1 to 1024 lanes. Their elements are
// integers, _Float16, float or double; bfloat16 travels as unsigned short. A
// Mask has unsigned short lanes, and any value but zero is set.
#pragma once

extern "C" {
// Dimension 0 is the fastest, as in SPIR-V. A work-item is a hardware thread.
unsigned __kcc_global_id(unsigned Dimension);
unsigned __kcc_local_id(unsigned Dimension);
unsigned __kcc_group_id(unsigned Dimension);
unsigned __kcc_global_size(unsigned Dimension);
unsigned __kcc_local_size(unsigned Dimension);
unsigned __kcc_num_groups(unsigned Dimension);

// Both order local and global memory.
void __kcc_barrier();
void __kcc_fence();

// The kernel has this many bytes of local memory, a constant.
void __kcc_slm_init(unsigned Bytes);
}

// Lane i is element Offset + i / Width * RowStride + i % Width * Stride. Only
// Offset may be unknown until run time.
template <class V, class W>
V __kcc_read_region(W Whole, int Offset, int RowStride, int Width, int Stride);
template <class V, class W>
W __kcc_write_region(W Whole, V Part, int Offset, int RowStride, int Width,
                     int Stride);

// Lane i is element Indices[i], which are unsigned short.
template <class V, class W, class Index>
V __kcc_read_indexed(W Whole, Index Indices);
template <class V, class W, class Index, class Mask>
W __kcc_write_indexed(W Whole, V Part, Index Indices, Mask Active);

// Memory is named by a Base and offsets in bytes. Base is a `void *` into
// global or private memory, or the number 0u for local memory. Alignment is a
// constant, in bytes. The lanes of Offsets are unsigned, of 32 or 64 bits.
template <class V, class Base>
V __kcc_block_load(Base Memory, unsigned Offset, unsigned Alignment);
template <class V, class Base>
void __kcc_block_store(Base Memory, unsigned Offset, unsigned Alignment,
                       V Values);
template <class V, class Base, class Index, class Mask>
V __kcc_gather(Base Memory, Index Offsets, Mask Active, V Otherwise);
template <class V, class Base, class Index, class Mask>
void __kcc_scatter(Base Memory, Index Offsets, Mask Active, V Values);

// Returns the old values. Lanes that name one address take turns. Only
// CompareExchange, which is bitwise, reads Expected.
enum __kcc_atomic_op {
  __kcc_add,
  __kcc_sub,
  __kcc_smin,
  __kcc_smax,
  __kcc_umin,
  __kcc_umax,
  __kcc_and,
  __kcc_or,
  __kcc_xor,
  __kcc_exchange,
  __kcc_compare_exchange,
  __kcc_fadd,
  __kcc_fmin,
  __kcc_fmax
};
template <class V, class Base, class Index, class Mask>
V __kcc_atomic(Base Memory, Index Offsets, Mask Active, V Values, V Expected,
               int Operation);

// On lanes of float. Those up to __kcc_cos have the hardware's accuracy; the
// rest are exact, and take _Float16 and double too, as __kcc_sqrt does.
enum __kcc_math_op {
  __kcc_inv,
  __kcc_sqrt,
  __kcc_rsqrt,
  __kcc_exp2,
  __kcc_log2,
  __kcc_sin,
  __kcc_cos,
  __kcc_floor,
  __kcc_ceil,
  __kcc_trunc,
  __kcc_round_even
};
template <class V> V __kcc_math(V X, int Operation);

// C + A * B at depth 8. C has Rows rows of float or int; A is row-major and B
// is VNNI-packed, both as lanes of int. The kinds are MatrixElement values,
// from passes/Primitives.h.
template <class V, class BMatrix, class AMatrix>
V __kcc_dpas(V C, BMatrix B, AMatrix A, int Rows, int BKind, int AKind);

// Blocks of a surface whose width and pitch are in bytes; X and Y count
// elements, and what lies outside reads as zero. Layout is a BlockLayout value.
// The lanes are the blocks in turn, with no padding. The last four are
// constants.
template <class V>
V __kcc_load_2d(const void *Surface, unsigned Width, unsigned Height,
                unsigned Pitch, int X, int Y, int Columns, int Rows, int Blocks,
                int Layout);
template <class V>
void __kcc_store_2d(void *Surface, unsigned Width, unsigned Height,
                    unsigned Pitch, int X, int Y, int Columns, int Rows,
                    V Values);
