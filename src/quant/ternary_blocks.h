// The stored layout of the ternary types and their 1-bit and 2-bit kin, byte for byte as in a GGUF
// file. Value i of a block is
//
//   f16_scale() * kUnit * level(i)
//
// No product rounds in f32. CUDA code may include this header.
#pragma once

#include "quant/codebook_blocks.h"

namespace hf2q {

struct BlockQ1_0 {
  static constexpr int kValues = 128;
  static constexpr float kUnit = 1;
  uint16_t scale;
  uint8_t bits[16];

  constexpr uint16_t f16_scale() const { return scale; }
  constexpr int level(int i) const { return 2 * packed_field(bits, 1, i) - 1; }
};

struct BlockQ2_0 {
  static constexpr int kValues = 64;
  static constexpr float kUnit = 1;
  uint16_t scale;
  uint8_t crumbs[16];

  constexpr uint16_t f16_scale() const { return scale; }
  constexpr int level(int i) const { return packed_field(crumbs, 2, i) - 1; }
};

struct BlockTQ2_0 {
  static constexpr int kValues = 256;
  static constexpr float kUnit = 1;
  uint8_t crumbs[64];  // as in Q2_K
  uint16_t scale;

  constexpr uint16_t f16_scale() const { return scale; }
  constexpr int level(int i) const {
    return (crumbs[i / 128 * 32 + i % 32] >> i / 32 % 4 * 2 & 3) - 1;
  }
};

// A byte is a fraction of 256, whose leading digits in base 3 are its values. Each array holds its
// first values in the first digits of its bytes, the next in the second digits, and so on.
struct BlockTQ1_0 {
  static constexpr int kValues = 256;
  static constexpr float kUnit = 1;
  uint8_t first[32];   // five digits each
  uint8_t second[16];  // five
  uint8_t last[4];     // four
  uint16_t scale;

  static constexpr int digit(int byte, int place) {
    for (; place > 0; --place) byte = byte * 3 & 255;
    return byte * 3 >> 8;
  }

  constexpr uint16_t f16_scale() const { return scale; }
  constexpr int level(int i) const {
    if (i < 160) return digit(first[i % 32], i / 32) - 1;
    return i < 240 ? digit(second[i % 16], (i - 160) / 16) - 1
                   : digit(last[i % 4], (i - 240) / 4) - 1;
  }
};

// IQ1_S and IQ1_M store each run of 8 values as a point, whose digits stand for -1, 0 and 1. The
// whole run is then shifted up or down by an eighth.
inline constexpr Codebook<2048, 8> kIq1Codebook(
    {0, 8, 16},
    "abbbbbcebdbefbbhebdbeebdbdafbbbaefdbdbdbbbagfbbhebdbeebdbeffedbbdbbccbbdbkbbhfffddaofffbaahb"
    "bhbddaabaabbbbbbbicbbbbaabndlbfbbbcadbffbdkbdbeebdbefdhebdbeebdbefbdeafhacfbdlbbbfebdbeebdbe"
    "ffccebbbbeebdbjabdeafbfdbdbaclbbecfbbbbbbbdbdfdaaaaaabbdhhbfbpbbheebdbbbdbhfbbhfdbeabacdecaa"
    "bbbaabdbbfdbcabaabbacdbdbbaabbbbbbbbaaeaaaababbaabbbaabbaabaabaabbfbaahaabbddbaabbbcaaacbaba"
    "afccbhdldhfbbbbdbbaabbbffbjnbbdbcgaabdbaabaaddhcabbddbiggbgbbbbbbddbffdcjbdbeebbbbeffccebdbe"
    "ebbbbefbdfgadfbbbbaaheebffebbcebdbefdbffebbcebdbehbbfhaabdbbbfhfbdcclfffbdbdbacdbbjbcabbbbbb"
    "febeffffeafebdhjbdbeebdbefbjebdbjbdbhcbdfjbdbfbbbfeebeaebdbjbdbefdbfebdbeebdbefdhldbbbbbbpdc"
    "ddabbbdbaabbdbfbbbbaabaebbbbbdbbeaakfbbhfjbdddiejflcifbbbbaaeabbbbdbbbbeafcabdbbaabbddbbaabb"
    "abaaaacbaabdaabdbaabaebbbcceabbbbdbbbbcaababdbbdcddafbbhfcdegebdbdbbbffbbbffcacacabdbbdddbaa"
    "aabbbbacfbdbaadbbbppbbfbbddnjfbaabdbdbbdbdbdbaabfbhbfbcadbfbaabbaaaabdaabbbaabbaaaaaaaabbaab"
    "dbfbaabbddbdfbdbbhbdbbaabdbiebbcadiafbaaaaccbbbbaabaaabaaaaabaaaabbfbbbaabcbadbaaaabbaaaaaba"
    "bbaabbaaaaaaabaaaaaaaaaabaaaaabbacaaabaaaacbaabbaaabaacbababaaaaaaaccaaaaaaaaaaaaabbacdbaaaa"
    "bcdcbaaaeaabbdbdgebbbbaaaabbaagebbbbdfcabdbbaabffbaabbaaaaaaaabbaabccccbaaaafhcgdadabfbaccaa"
    "adbbbbgcbaabblhbbfhfdaabbbbbcmhfbbbdbfacbfcccabfacdecbfdbldbkadhaacmfdhoabacbdbbbbbbbbaabaab"
    "bhacbbaaaabbbdfbbbcabnaabbabaabcbaabgbabcabacbaaeefeeaabdbbbbaaabadbcbbddbaabcbcobffjbdbfffe"
    "hebfdfbbbbacaadbaabbddcaeefbacldambdbdbbdacggcbfdbdbjbdbeeabbbfebdbeebdbefbbbffbdbbbaaaebbfc"
    "ebbfebdbeebdbkbdfebdbeebdbmdlbgcdbbdndlfdbdfbbacbdbaabaeaabbbbbbbbbhndbffbdaadcabdcefgdfbdbe"
    "ebdbbcfbdfcbbdbeebdbeaebbhfbbbbbbdbbjjbfebdbeebdbefbbmbdbeebdbefdaaffdbfbbhaefbbbffbbbbdbbbb"
    "bbbdeabaabdbhbfbbdbbbffbdfhbbbbbbhbfhbkcbbddbhdhbbaaaabaabhbfaabdfbdbbaabaabcccabbaabbaaaaaa"
    "aabbaabccbdaaaabaabbbbbbfdcbebfbacababfbeadacaahbbfjbffddbbacdaifdbfhbbbbbbbaabbdbbbbbbaabdb"
    "acbbfbbdbdhiihbbbdbdlfbaambdbeebdbefbbbkbdbeebdbeccbbbaobccbbbbjebcbmdbagddbefdbfebdbeebdbqf"
    "fbfcabbbcaaafBbbbbbhbdbfbaabfdbbaabdbbpfdcbchbccbaacblddabcbbdbdbjbdbkbbbkbdbeebdbehdccfhddb"
    "dbkembdbjbdbkbbmbdbeebdb");

struct Iq1Run {
  static constexpr int kValues = 8;
  int point;
  bool shifts_down;
  int group_scale;

  // In eighths.
  constexpr int level(int i) const {
    const int shifted = kIq1Codebook.levels[kIq1Codebook.digit(point, i)] - (shifts_down ? 9 : 7);
    return (2 * group_scale + 1) * shifted;
  }
};

struct BlockIQ1_S {
  static constexpr int kValues = 256;
  static constexpr float kUnit = 0.125F;
  static constexpr const auto& kCodebook = kIq1Codebook;
  uint16_t scale;
  uint8_t points[32];
  // For 32 values: three high bits of each of four points, three of a group scale, and the shift.
  uint16_t groups[8];

  constexpr uint16_t f16_scale() const { return scale; }
  constexpr Iq1Run run(int r) const {
    const int group = groups[r / 4];
    return {points[r] | (group >> r % 4 * 3 & 7) << 8, group >> 15 != 0, group >> 12 & 7};
  }
  constexpr int level(int i) const { return run(i / 8).level(i % 8); }
};

struct BlockIQ1_M {
  static constexpr int kValues = 256;
  static constexpr float kUnit = 0.125F;
  static constexpr const auto& kCodebook = kIq1Codebook;
  uint8_t points[32];
  uint8_t runs[16];  // a nibble for each: three high bits of its point, and its shift
  // Three bits for each of four groups of 16 values, and then a nibble of the block's scale.
  uint16_t scales[4];

  constexpr uint16_t f16_scale() const {
    return scales[0] >> 12 | scales[1] >> 12 << 4 | scales[2] >> 12 << 8 | scales[3] >> 12 << 12;
  }
  constexpr Iq1Run run(int r) const {
    const int nibble = packed_field(runs, 4, r);
    return {points[r] | (nibble & 7) << 8, nibble >> 3 != 0, scales[r / 8] >> r / 2 % 4 * 3 & 7};
  }
  constexpr int level(int i) const { return run(i / 8).level(i % 8); }
};

static_assert(sizeof(BlockQ1_0) == 18 && sizeof(BlockQ2_0) == 18 && sizeof(BlockTQ2_0) == 66);
static_assert(sizeof(BlockTQ1_0) == 54 && sizeof(BlockIQ1_S) == 50 && sizeof(BlockIQ1_M) == 56);

}  // namespace hf2q
