// The few things that Metal and SPIR-V spell differently. Matrices are in tiles.slang.
#pragma once
#include "../arguments.h"

// The subgroup size: a power of two, from 8 to 64. A subgroup is a run of a group's threads.
[vk::constant_id(0)] const int kLanes = 32;

// Drivers ignore a mere hint to unroll, and an array that a loop indexes then leaves the registers.
// This is for a count that is a specialization constant, and at most `most`.
#define UNROLL(i, count, most) [ForceUnroll] for (int i = 0; i < (most); ++i) if (i < (count))

#ifdef METAL

// Each kernel calls this first.
void keep_ieee_rules() {}

// Keeps the loads before it from being put off until after it.
void issue_loads() { __intrinsic_asm "simdgroup_barrier(mem_flags::mem_none)"; }

// A barrier after which the group's threads see what the others wrote to device memory too.
void memory_barrier() {
  __intrinsic_asm "threadgroup_barrier(mem_flags::mem_device | mem_flags::mem_threadgroup)";
}

uint shuffle_xor(uint value, int mask) { __intrinsic_asm "simd_shuffle_xor($0, ushort($1))"; }

// Slang's own casts go through an integer, which hides from the compiler what they point into.
Ptr<To> cast<To, From>(Ptr<From> address) { __intrinsic_asm "(($TR)($0))"; }

uint4 load_aligned(Ptr<uint8_t> bytes) { __intrinsic_asm "(*(uint4 device*)($0))"; }
uint2 load_aligned_pair(Ptr<uint8_t> bytes) { __intrinsic_asm "(*(uint2 device*)($0))"; }
void store_aligned(Ptr<uint8_t> bytes, uint4 words) {
  __intrinsic_asm "(*(uint4 device*)($0) = $1)";
}

uint2 load_from_even(Ptr<uint8_t> bytes) {
  __intrinsic_asm "as_type<uint2>(ushort4(*(packed_ushort4 device*)($0)))";
}
uint load_from_any(Ptr<uint8_t> bytes) {
  __intrinsic_asm "as_type<uint>(uchar4(*(packed_uchar4 device*)($0)))";
}

uint4 load_unaligned(Ptr<uint8_t> bytes, int alignment) {
  if (alignment > 1) return uint4(load_from_even(bytes), load_from_even(bytes + 8));
  return uint4(load_from_any(bytes), load_from_any(bytes + 4), load_from_any(bytes + 8),
               load_from_any(bytes + 12));
}

uint pack_halves(float2 values) { __intrinsic_asm "as_type<uint>(half2($0))"; }
float2 unpack_halves(uint bits) { __intrinsic_asm "float2(as_type<half2>($0))"; }

#else

// By default, a Vulkan driver may round towards zero, and assume that every number is finite.
[ForceInline]
void keep_ieee_rules() {
  spirv_asm {
    OpCapability RoundingModeRTE;
    OpCapability SignedZeroInfNanPreserve;
    OpExecutionMode __entryPoint RoundingModeRTE 16;
    OpExecutionMode __entryPoint SignedZeroInfNanPreserve 32;
  };
}

void issue_loads() {
  spirv_asm { OpControlBarrier Subgroup Subgroup AcquireRelease|UniformMemory };
}

void memory_barrier() { AllMemoryBarrierWithGroupSync(); }

uint shuffle_xor(uint value, int mask) {
  return spirv_asm {
    OpCapability GroupNonUniformShuffle;
    result:$$uint = OpGroupNonUniformShuffleXor Subgroup $value $(uint(mask))
  };
}

Ptr<To> cast<To, From>(Ptr<From> address) { return (Ptr<To>)address; }

// These three take addresses that are multiples of their size.
uint4 load_aligned(Ptr<uint8_t> bytes) { return loadAligned<16>((Ptr<uint4>)bytes); }
uint2 load_aligned_pair(Ptr<uint8_t> bytes) { return loadAligned<8>((Ptr<uint2>)bytes); }
void store_aligned(Ptr<uint8_t> bytes, uint4 words) { storeAligned<16>((Ptr<uint4>)bytes, words); }

uint join_words(uint low, uint high, uint shift) {
  return uint((uint64_t(high) << 32 | low) >> shift);
}

// Sixteen bytes, from a multiple of `alignment`. It reads nothing beyond the aligned 16 that hold
// the last of them.
uint4 load_unaligned(Ptr<uint8_t> bytes, int alignment) {
  const uint shift = 8 * (uint(uint64_t(bytes)) & 3);
#ifdef SCATTERED_LANES
  // Each load then meets a cache line for every lane, so it pays to make fewer.
  const uint skipped = uint(uint64_t(bytes)) & 15;
  const Ptr<uint8_t> start = (Ptr<uint8_t>)(uint64_t(bytes) & ~15ULL);
  const uint4 low = load_aligned(start);
  const uint4 high = load_aligned(start + min(skipped, 1) * 16);
  const uint4 first = select(bool4(skipped >= 8), uint4(low.zw, high.xy), low);
  const uint2 rest = select(bool2(skipped >= 8), high.zw, high.xy);
  const uint4 words = select(bool4((skipped & 4) != 0), uint4(first.yzw, rest.x), first);
  const uint last = select((skipped & 4) != 0, rest.y, rest.x);
#else
  const Ptr<uint> start = (Ptr<uint>)(uint64_t(bytes) & ~3ULL);
  const uint4 words = uint4(start[0], start[1], start[2], start[3]);
  const uint last = start[3 + min(shift, 1)];
#endif
  return uint4(join_words(words.x, words.y, shift), join_words(words.y, words.z, shift),
               join_words(words.z, words.w, shift), join_words(words.w, last, shift));
}

uint pack_halves(float2 values) {
  const half2 halves = half2(values);
  return spirv_asm { result:$$uint = OpBitcast $halves };
}

float2 unpack_halves(uint bits) {
  const half2 halves = spirv_asm { result:$$half2 = OpBitcast $bits };
  return float2(halves);
}

#endif
