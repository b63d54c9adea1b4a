// Finds the k-th largest of some numbers, a byte at a time, in a group of kWideThreads:
//
//   RadixSelect select = RadixSelect(k);
//   while (select.begin_round(thread)) { select.count(each of this thread's numbers); }
#pragma once
#include "reductions.slang"

groupshared Atomic<uint> byte_counts[256];

// Rises with x, and is the same for both zeros.
uint order_key(float x) {
  const uint bits = x == 0 ? 0 : asuint(x);
  return bits >> 31 == 0 ? bits | 0x80000000 : ~bits;
}

struct RadixSelect {
  uint key = 0;  // of the result, once the rounds are over; 0 if there were fewer than k
  int ties;      // how many of the k largest are equal to it
  int shift = 32;

  __init(int k) { ties = k; }

  float result() { return asfloat(key >> 31 != 0 ? key & 0x7FFFFFFF : ~key); }

  [mutating] bool begin_round(int thread) {
    barrier();
    if (shift < 32) {
      uint byte = 255;
      for (; byte > 0 && int(byte_counts[byte].load()) < ties; --byte) {
        ties -= int(byte_counts[byte].load());
      }
      key |= byte << shift;
    }
    barrier();
    byte_counts[thread].store(0);
    barrier();
    shift -= 8;
    return shift >= 0;
  }

  void count(float x) {
    const uint own = order_key(x);
    if ((own ^ key) >> shift < 256) byte_counts[own >> shift & 255].add(1);
  }
}
