// Floats, and the types of quant/blocks.h.
#pragma once
#include "piece.slang"

static const uint kOnes = 0x01010101;

uint4 bit_field(uint4 bytes, uint shift, int bits) {
  return bytes >> shift & kOnes * ((1 << bits) - 1);
}

extension Piece {
  [mutating] void set_nibbles(uint4 nibbles, uint4 first_fifths, uint4 second_fifths,
                              bool has_fifth_bits, float2 run_scales,
                              float2 run_offsets) {
    if (has_fifth_bits) {
      set(bit_field(nibbles, 0, 4) | first_fifths << 4,
          bit_field(nibbles, 4, 4) | second_fifths << 4, run_scales, run_offsets);
    } else {
      set(nibbles, nibbles, run_scales * float2(1, 1.0 / 16), run_offsets);
      masks = uint2(0x0F, 0xF0);
    }
  }
}

// Bit i of `bits` becomes byte i.
uint spread_bits(uint bits) { return (bits & 15) * 0x00204081 & kOnes; }
uint4 spread_run(uint bits) {
  return uint4(spread_bits(bits), spread_bits(bits >> 4), spread_bits(bits >> 8),
               spread_bits(bits >> 12));
}

uint load_byte(Ptr<uint8_t> bytes) { return uint(*bytes); }
uint load_short(Ptr<uint8_t> bytes) { return uint(*cast<uint16_t>(bytes)); }
uint load_word(Ptr<uint8_t> bytes) { return load_short(bytes) | load_short(bytes + 2) << 16; }

Piece load_floats(Ptr<uint8_t> row, int index, int columns) {
  const int size = float_bytes();
  const Ptr<uint8_t> start = row + 32 * size * index;
  Piece piece = {};
  [ForceUnroll] for (int i = 0; i < 8; ++i) {
    if (i >= 2 * size) continue;
    if (kIsRagged == 0) {
      piece.words[i] = load_aligned(start + 16 * i);
      continue;
    }
    const int left = (columns - 32 * index) * size - 16 * i;  // in bytes
    [ForceUnroll] for (int j = 0; j < 16; ++j) {
      if (j % size != 0 || j >= left) continue;
      const Ptr<uint8_t> at = start + 16 * i + j;
      piece.words[i][j / 4] |= (size == 4 ? *cast<uint>(at) : size == 2 ? load_short(at)
                                : load_byte(at)) << j % 4 * 8;
    }
  }
  return piece;
}

// Q4_0, Q4_1, Q5_0 and Q5_1.
Piece load_small_block(Ptr<uint8_t> row, int index, bool has_min, bool has_fifth_bits) {
  const int head = 2 + (has_min ? 2 : 0) + (has_fifth_bits ? 4 : 0);
  const Ptr<uint8_t> block = row + (head + 16) * index;
  const uint4 nibbles = load_unaligned(block + head, 2);
  const uint fifth_bits = has_fifth_bits ? load_word(block + (head - 4)) : 0;
  const float scale = load_half(block);
  Piece piece = {};
  piece.set_nibbles(nibbles, spread_run(fifth_bits), spread_run(fifth_bits >> 16), has_fifth_bits,
                    scale,
                    has_min ? load_half(block + 2) : scale * (has_fifth_bits ? -16 : -8));
  return piece;
}

Piece load_q8_0(Ptr<uint8_t> row, int index) {
  const Ptr<uint8_t> block = row + 34 * index;
  Piece piece = {};
  piece.set_centred(load_unaligned(block + 2, 2) ^ 0x80808080,
                    load_unaligned(block + 18, 2) ^ 0x80808080, load_half(block), 128);
  return piece;
}

// IQ4_NL, IQ4_XS, MXFP4 and NVFP4, whose nibbles stand for the codes of a table.
Piece look_up_nibbles(uint4 nibbles, Ptr<uint> table, float scale, float zero) {
  uint4 first;
  uint4 second;
  [ForceUnroll] for (int i = 0; i < 4; ++i) {
    const uint word = nibbles[i];
    const uint low = table[word & 0xFF] | table[word >> 8 & 0xFF] << 8;
    const uint high = table[word >> 16 & 0xFF] | table[word >> 24] << 8;
    first[i] = (low & 0xFFFF) | high << 16;
    second[i] = low >> 16 | (high & 0xFFFF0000);
  }
  Piece piece = {};
  piece.set_centred(first, second, scale, zero);
  return piece;
}

Piece load_mxfp4(Ptr<uint8_t> block, Ptr<uint> table) {
  const float scale = 0.5 * asfloat(load_byte(block) << 23);
  return look_up_nibbles(load_unaligned(block + 1, 1), table, scale, 64);
}

Piece load_nvfp4(Ptr<uint8_t> block, uint part, Ptr<uint> table) {
  const uint2 codes = uint2(load_byte(block + 2 * part), load_byte(block + 2 * part + 1));
  const float2 scales =
      select(codes == 0x7F, 0, 0.5 * unpack_e4m3((codes.x | codes.y << 16) & 0x7F007F));
  Piece piece = look_up_nibbles(load_unaligned(block + 4 + 16 * part, 2), table, 0, 0);
  piece.set_centred(uint4(piece.words[0].xy, piece.words[1].xy),
                    uint4(piece.words[0].zw, piece.words[1].zw), scales, 64);
  return piece;
}

Piece load_iq4_xs(Ptr<uint8_t> block, uint group, Ptr<uint> table) {
  const uint2 head = load_aligned_pair(block);
  const int group_scale = int(head.y >> 4 * group & 15 | (head.x >> 16 + 2 * group & 3) << 4) - 32;
  const Ptr<uint8_t> nibbles = block + 8 + 16 * group;
  return look_up_nibbles(uint4(load_aligned_pair(nibbles), load_aligned_pair(nibbles + 8)), table,
                         unpack_halves(head.x).x * group_scale, 128);
}

// Q4_K and Q5_K.
Piece load_nibble_block(Ptr<uint8_t> block, uint part, bool has_fifth_bits) {
  const uint4 head = load_aligned(block);
  const uint4 nibbles = load_aligned(block + (has_fifth_bits ? 48 : 16) + 16 * part);
  const uint4 fifth_bits = has_fifth_bits ? load_aligned(block + 16 + part % 2 * 16) : 0;
  // The scales, and the mins, of this piece's two groups, as two bytes each.
  const uint shift = part / 2 % 2 * 16;
  const uint2 early = head.yz >> shift;
  const uint2 late = uint2(head.w, head.w >> 4) >> shift & 0x0F0F | early >> 2 & 0x3030;
  const uint2 both = part < 4 ? early : late;
  const float2 units = unpack_halves(head.x);
  const float4 factors = float4(both.xxyy & uint4(0x3F, 0x3F00, 0x3F, 0x3F00));
  Piece piece = {};
  piece.set_nibbles(nibbles, bit_field(fifth_bits, part & 6, 1), bit_field(fifth_bits, part | 1, 1),
                    has_fifth_bits,
            factors.xy * units.x * float2(1, 1.0 / 256),
                factors.zw * units.y * float2(-1, -1.0 / 256));
  return piece;
}

// In the types with crumbs, these are the first run's group, and the crumbs of both runs: those of
// the first in each byte's bits 0 and 1, and those of the second in bits 4 and 5.
uint first_group(uint part) { return part / 4 * 8 + part % 4; }
uint4 load_crumbs(Ptr<uint8_t> crumbs, uint part) {
  return load_unaligned(crumbs + part / 4 * 32 + part % 2 * 16, 2) >> (part & 2);
}

Piece load_q2_k(Ptr<uint8_t> block, uint part) {
  const uint4 crumbs = load_crumbs(block + 16, part);
  const uint2 groups =
      uint2(load_byte(block + first_group(part)), load_byte(block + first_group(part) + 4));
  const float2 units = unpack_halves(*cast<uint>(block + 80));
  Piece piece = {};
  piece.set(crumbs, crumbs, units.x * float2(1, 1.0 / 16) * float2(groups & 15),
            -units.y * float2(groups >> 4));
  piece.masks = uint2(3, 0x30);
  return piece;
}

Piece load_q3_k(Ptr<uint8_t> block, uint part) {
  const uint group = first_group(part);
  const uint4 crumbs = load_crumbs(block + 32, part);
  const uint4 third_bits = load_unaligned(block + part % 2 * 16, 2) >> group / 2;
  const Ptr<uint8_t> groups = block + 96 + part % 4;
  const uint2 low = uint2(load_byte(groups), load_byte(groups + 4)) >> part / 4 * 4 & 15;
  const uint2 high = uint2(load_byte(groups + 8)) >> uint2(0, 2) + part / 4 * 4 & 3;
  Piece piece = {};
  piece.set_centred(bit_field(crumbs, 0, 2) | bit_field(third_bits, 0, 1) << 2,
                    bit_field(crumbs, 4, 2) | third_bits & 4 * kOnes,
                    load_half(block + 108) * (float2(low | high << 4) - 32), 4);
  return piece;
}

Piece load_q6_k(Ptr<uint8_t> block, uint part) {
  const uint4 nibbles = load_unaligned(block + 16 * part, 2);
  const uint4 crumbs = load_crumbs(block + 128, part);
  const Ptr<int8_t> groups = cast<int8_t>(block + 192 + first_group(part));
  Piece piece = {};
  piece.set_centred(bit_field(nibbles, 0, 4) | crumbs << 4 & 0x30 * kOnes,
                    bit_field(nibbles, 4, 4) | crumbs & 0x30 * kOnes,
                    load_half(block + 208) * float2(int2(groups[0], groups[4])), 32);
  return piece;
}
