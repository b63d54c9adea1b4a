// Q1_0, Q2_0, TQ1_0 and TQ2_0, whose value is scale * (code - 1).
#pragma once
#include "blocks.slang"

Piece from_levels(uint4 first, uint4 second, float scale) {
  Piece piece = {};
  piece.set_centred(first, second, scale, 1);
  return piece;
}

Piece load_q1_0(Ptr<uint8_t> block, uint part) {
  const uint bits = load_word(block + 2 + 4 * part);
  return from_levels(2 * spread_run(bits), 2 * spread_run(bits >> 16), load_half(block));
}

uint4 spread_crumbs(uint word) {
  const uint4 bytes = fields_of(word, 8);
  const uint4 halves = bytes | bytes << 12;
  return (halves | halves << 6) & 3 * kOnes;
}

Piece load_q2_0(Ptr<uint8_t> block, uint part) {
  return from_levels(spread_crumbs(load_word(block + 2 + 8 * part)),
                     spread_crumbs(load_word(block + 6 + 8 * part)),
                     load_half(block));
}

Piece load_tq2_0(Ptr<uint8_t> block, uint part) {
  const uint4 crumbs = load_crumbs(block, part);
  return from_levels(bit_field(crumbs, 0, 2), bit_field(crumbs, 4, 2), load_half(block + 64));
}

// Digit `places` of each byte.
uint4 ternary_digits(uint4 bytes, uint4 places) {
  const uint4 powers = select(places == 4, 81, uint4(0x1B090301) >> 8 * (places & 3) & 0xFF);
  const uint4 even = ((bytes & 0xFF00FF) * powers & 0xFF00FF) * 3;
  const uint4 odd = ((bytes >> 8 & 0xFF00FF) * powers & 0xFF00FF) * 3;
  return even >> 8 & 0x30003 | odd & 0x3000300;
}

Piece load_tq1_0(Ptr<uint8_t> block, uint part) {
  const uint place = part < 5 ? part : 2 * (part - 5);
  const uint4 first = load_unaligned(block + (part < 5 ? 0 : 32), 2);
  const uint4 second =
      part == 7 ? load_word(block + 48) : load_unaligned(block + (part < 5 ? 16 : 32), 2);
  return from_levels(ternary_digits(first, place),
                     ternary_digits(second, part == 7 ? uint4(0, 1, 2, 3)
                                    : place + uint(part >= 5)), load_half(block + 52));
}
