// The IQ1, IQ2 and IQ3 types, whose values are the points of a codebook.
#pragma once
#include "blocks.slang"

// Four runs of seven signs become four of eight.
uint4 with_eighth_signs(uint4 sevens) { return sevens & 127 | countbits(sevens & 127) << 7; }
uint4 fields_of(uint word, uint bits) {
  return uint4(word) >> uint4(0, 1, 2, 3) * bits & (1 << bits) - 1;
}

// The IQ2 and IQ3 types. Quad i has the levels in word `entries[i]` of the table.
Piece look_up_levels(Ptr<uint> table, uint4 even_entries, uint4 odd_entries, uint4 signs,
                     float unit,
                     uint2 group_scales) {
  uint codes[8];
  [ForceUnroll] for (int i = 0; i < 8; ++i) {
    const uint levels = table[i % 2 == 0 ? even_entries[i / 2] : odd_entries[i / 2]];
    codes[i] = 64 * kOnes + levels - 2 * (levels & 0xFF * spread_bits(signs[i / 2] >> i % 2 * 4));
  }
  Piece piece = {};
  piece.set_centred(uint4(codes[0], codes[1], codes[2], codes[3]),
                    uint4(codes[4], codes[5], codes[6], codes[7]),
                        unit * float2(2 * group_scales + 1), 64);
  return piece;
}

Piece look_up_octets(Ptr<uint8_t> block, Ptr<uint> table, uint4 points, uint4 signs,
                     uint2 group_scales) {
  return look_up_levels(table, 2 * points, 2 * points + 1, signs, 0.125 * load_half(block),
                        group_scales);
}

uint2 load_nibble_pair(Ptr<uint8_t> byte) {
  return uint2(load_byte(byte) & 15, load_byte(byte) >> 4);
}
uint4 load_shorts(Ptr<uint8_t> bytes) {
  return uint4(load_short(bytes), load_short(bytes + 2), load_short(bytes + 4),
               load_short(bytes + 6));
}

Piece load_iq2_xxs(Ptr<uint8_t> block, uint group, Ptr<uint> table) {
  const uint rest = load_word(block + 6 + 8 * group);
  return look_up_octets(block, table, fields_of(load_word(block + 2 + 8 * group), 8),
                        with_eighth_signs(fields_of(rest, 7)), rest >> 28);
}

Piece load_iq2_xs(Ptr<uint8_t> block, uint group, Ptr<uint> table) {
  const uint4 runs = load_shorts(block + 2 + 8 * group);
  return look_up_octets(block, table, runs & 511, with_eighth_signs(runs >> 9),
                        load_nibble_pair(block + 66 + group));
}

Piece load_iq2_s(Ptr<uint8_t> block, uint group, Ptr<uint> table) {
  const uint4 points =
      fields_of(load_word(block + 2 + 4 * group), 8) |
          fields_of(load_byte(block + 66 + group), 2) << 8;
  return look_up_octets(block, table, points, fields_of(load_word(block + 34 + 4 * group), 8),
                        load_nibble_pair(block + 74 + group));
}

Piece load_iq3_xxs(Ptr<uint8_t> block, uint group, Ptr<uint> table) {
  const uint4 points = load_shorts(block + 2 + 8 * group);
  const uint rest = load_word(block + 66 + 4 * group);
  return look_up_levels(table, points & 0xFF, points >> 8, with_eighth_signs(fields_of(rest, 7)),
                        0.25 * load_half(block), rest >> 28);
}

Piece load_iq3_s(Ptr<uint8_t> block, uint group, Ptr<uint> table) {
  const uint4 points = load_shorts(block + 2 + 8 * group);
  const uint4 high = fields_of(load_byte(block + 66 + group), 2);
  return look_up_levels(table, points & 0xFF | (high & 1) << 8, points >> 8 | (high & 2) << 7,
                        fields_of(load_word(block + 74 + 4 * group), 8), load_half(block),
                        load_byte(block + 106 + group / 2) >> group % 2 * 4 & 15);
}

// IQ1_S and IQ1_M. Each of the four points has a bit in `shifts_down`.
Piece look_up_ternary(Ptr<uint> table, uint4 points, uint4 shifts_down, float scale,
                      uint2 group_scales) {
  uint2 codes[4];
  [ForceUnroll] for (int i = 0; i < 4; ++i) {
    codes[i] =
        load_aligned_pair(cast<uint8_t>(table + 2 * points[i])) + 2 * kOnes * (1 - shifts_down[i]);
  }
  Piece piece = {};
  piece.set_centred(uint4(codes[0], codes[1]), uint4(codes[2], codes[3]),
                    scale / 8 * float2(2 * group_scales + 1), 9);
  return piece;
}

Piece load_iq1_s(Ptr<uint8_t> block, uint group, Ptr<uint> table) {
  const uint rest = load_short(block + 34 + 2 * group);
  return look_up_ternary(table, fields_of(load_word(block + 2 + 4 * group), 8) |
                         fields_of(rest, 3) << 8, rest >> 15,
                         load_half(block), rest >> 12 & 7);
}

Piece load_iq1_m(Ptr<uint8_t> block, uint group, Ptr<uint> table) {
  const uint4 runs = fields_of(load_short(block + 32 + 2 * group), 4);
  const uint4 scale = load_shorts(block + 48) >> 12 << uint4(0, 4, 8, 12);
  return look_up_ternary(table, fields_of(load_word(block + 4 * group), 8) | (runs & 7) << 8,
                         runs >> 3,
                         unpack_halves(scale.x | scale.y | scale.z | scale.w).x,
                         fields_of(load_short(block + 48 + (group & 6)) >> group % 2 * 6, 3).xy);
}
