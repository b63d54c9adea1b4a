// Sums and maxima over runs of threads. Every thread of the group must call these, and each gets
// its run's result. `run` is a power of two, and `thread` the caller's place in its group.
#pragma once
#include "target.slang"

void barrier() { GroupMemoryBarrierWithGroupSync(); }

float shuffle_xor(float value, int mask) { return asfloat(shuffle_xor(asuint(value), mask)); }

// These are for runs within a subgroup, which 8 threads always are.
bool has_step(int step, int run) { return 1 << step < kLanes && 1 << step < run; }

float sum_lanes(float value, int run) {
  [ForceUnroll] for (int step = 0; step < 6; ++step) {
    if (has_step(step, run)) value += shuffle_xor(value, 1 << step);
  }
  return value;
}

float4 sum_lanes(float4 values, int run) {
  [ForceUnroll] for (int step = 0; step < 6; ++step) {
    if (!has_step(step, run)) continue;
    [ForceUnroll] for (int i = 0; i < 4; ++i) values[i] += shuffle_xor(values[i], 1 << step);
  }
  return values;
}

float max_lanes(float value, int run) {
  [ForceUnroll] for (int step = 0; step < 6; ++step) {
    if (has_step(step, run)) value = max(value, shuffle_xor(value, 1 << step));
  }
  return value;
}

groupshared float subgroup_results[kWideThreads / 8];

float join_subgroups(float value, int run, int thread, bool is_sum) {
  if (run <= kLanes) return value;
  barrier();
  if (thread % kLanes == 0) subgroup_results[thread / kLanes] = value;
  barrier();
  const int first = (thread & -run) / kLanes;
  float result = subgroup_results[first];
  for (int i = 1; i < run / kLanes; ++i) {
    result = is_sum ? result + subgroup_results[first + i]
        : max(result, subgroup_results[first + i]);
  }
  return result;
}

float sum_threads(float value, int run, int thread) {
  return join_subgroups(sum_lanes(value, run), run, thread, true);
}

float max_threads(float value, int run, int thread) {
  return join_subgroups(max_lanes(value, run), run, thread, false);
}

groupshared int thread_counts[kWideThreads];

// The sum of `count` over the threads before this one.
int count_before(int count, int thread) {
  barrier();
  thread_counts[thread] = count;
  barrier();
  int sum = 0;
  for (int i = 0; i < thread; ++i) sum += thread_counts[i];
  return sum;
}
