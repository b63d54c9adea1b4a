// The IQ2 and IQ3 formats store the magnitudes of 8 or 4 values at once, as the index of a point
// in a fixed set. The sets are constants of the GGUF format. CUDA code may include this header.
#pragma once

#include <cstdint>
#include <initializer_list>

namespace hf2q {

template <int kPointCount, int kValuesInPoint>
struct Codebook {
  static constexpr int kPoints = kPointCount;
  static constexpr int kPointValues = kValuesInPoint;
  static constexpr int kDigitBits = kPointValues == 8 ? 2 : 3;

  // A point has a digit for each value, which picks one of the levels. With value 0 as the lowest
  // digit, the points are rising numbers. `gaps` has a letter for each: how many numbers are left
  // out before it, from a = 0 to z = 25 and A = 26 to Z = 51. A dot leaves out 52 more.
  constexpr Codebook(std::initializer_list<uint8_t> rising_levels, const char* gaps) {
    int base = 0;
    for (const uint8_t level : rising_levels) levels[base++] = level;
    int number = 0;
    for (uint16_t& point : points) {
      for (; *gaps == '.'; ++gaps) number += 52;
      number += *gaps >= 'a' ? *gaps - 'a' : *gaps - 'A' + 26;
      for (int i = 0, rest = number; i < kPointValues; ++i, rest /= base) {
        point |= rest % base << digit_place(i);
      }
      ++number;
      ++gaps;
    }
  }

  // Values 0, 2, 1 and 3 have a nibble each, from the lowest, which is the order that kernels
  // unpack quickest. Values 4 to 7 take the top halves of the same nibbles.
  static constexpr int digit_place(int i) { return i % 2 * 8 + i / 2 % 2 * 4 + i / 4 * 2; }

  constexpr int digit(int point, int i) const {
    return points[point] >> digit_place(i) & ((1 << kDigitBits) - 1);
  }

  alignas(64) uint16_t points[kPoints] = {};
  uint8_t levels[8] = {};
};

inline constexpr Codebook<256, 8> kIq2XxsCodebook(
    {8, 25, 43},
    "abbbbbbfbdbbbffdbfbflhbfdnDllbrJzbfjbfbdljbflfbdlntbjxbrDrfdbfldbfbvxx.dj.rbfjhrlfdnflrhjVjX"
    "fldltPFHn.pbfrBzd.pTRbfvphbXhVb.BbfrnNBt.RxlV..vZbffdbffhdjbfrrBhdxhxhjDflJpvj.h.DbfrdXPdj.d"
    "FrfdfbJfxzT.r.Bbx.vLPjfF.h.h.zfrxDN.dDJd.HbT..D....fbftBBll.l.tbfdnrJFHvtrL.D.J.vflfTvN.fXtj"
    ".J...xR..PHvD.v.R.....dV");

inline constexpr Codebook<512, 8> kIq2XsCodebook(
    {8, 25, 43},
    "abbbbbbbbbbbbdbbbbbbbdbfbbbdbdbjbbbbbbbbbbfbbbdbffdbfrbbbdbfjbfdnhtbbbbbbbdbfbbbdbbdjbfrbbbd"
    "bfjbfjhBbfndbBxbbbbbbfdfbfflrhbbfrBftrfRdjbbbbbbbdbfbbbdbfhbbfrbbbdbfjbfrlbnbbdrrJbbbdbfjbdb"
    "lfBbfr.blvVbfbpltvdT.pPbbbbbbbfjbfrrjbfrfpFtHxdbfpb.bBjFlp.hdfbjvtn.flxlLdbtbbbbbbbdbfbbbbbb"
    "fdfbfrbbbdbfjbfrdphbfbnb.bbbbdbdbjbfrlpbflfRjhvfTbfrdhhHjtfpF.zbbbdbffdbfrBbfdnbZDXbbfjhrjrh"
    "fVfNFvhlphHBjb..fxbfrlhltb.XnDpn.xrdR.JZX.lHhHbbbdbfhbbfrbvbbbbdrjfLrJbpfdbfbbnrptDTtLBfpvjb"
    "vh.RHfhjdbfrnpxtB.vttdzff.lLbR.LNL.hFJbdbjhTTfHdbdtBrJN..NttjbdVff.bbTbLp");

inline constexpr Codebook<1024, 8> kIq2SCodebook(
    {8, 25, 43},
    "abbbbbbbbbbbbdbbbbbbbdbbbbbbbdbfddbbbbbbbbdbfbbbdbbbbdbdbfbbfbfbbbdbfhbbbbbdndddhhbbbbbbbdbb"
    "bbbbbbbbbbbbbfbbbbdbdbfbbbbbbbbbdbdbbbbbbbdbfbbbdbfjbbbbdndbdbfjbfrbbbdbbbbddbbbbbbbbdbfdhnb"
    "bfbbbdhdbdbfjhrjbhdbjHlbbbbbbbdbbdbbbdbbbbbbbdbbddbdbfbbbbbbbbbbbbdbbbbbbbdbfbbbdbpbdbdfbfdf"
    "bpbfrbbbdbbbbdbdbbbbbbbdbfbbbdbfjbbbbbbbdbfbbbdbfjbfrdbdbfjbfrzbbbbbdbdhbbbdbfjbxbbbdbfjbfpv"
    "jfrnNbbbdbbbbddbbfbbhfhdnbbfbbfhbbfbfjbfrhldbdfxbpdbbbbdbdbfbbbdbfjbfrdbdbfjbfndBbfrpLdfbpbf"
    "zrbbf.fvlBlbtbbbbbbbbbbbdbbbbbbbbbbbfbfdbdbfbbbdbbbbbbfbbbbbbbdbfbbbdbfjbfbbbffdbdbfjbxbbbbb"
    "bbbbbbbdbbbbbbbdbfbbbdbfjbbbbbbbdbfbbbdbfhbbfrbbbdbfjbfrvfbdbbbbdbfbbbdbflfrbbbdbfjbfrnnbfr."
    "bbbbdbbbbbbbdbbbbbbbdbfbbbdbpbbbbbbbdbfbbbdbfjbfrdbdbfjbfpbBbbbbbbbdbfbbbdbfjbfrbbbdbfjbfrBb"
    "fnd.bbbbdbfjbfhjBbfr.bpPtdbbdbbbdbfdbdbflfrbbbdbfjbfrpnfrnFhdbdbfjbfrBbfrhpnp.npbfNtlz.FRhbb"
    "bdbdbdfbfbbbdhdfbpbdbbbbdbfbbbdbpbfpbddbbpbfTbbbbbbbdhbbbdbfjbfrbbbdbfjbfrhtbfpb.bdfbpbfLhbx"
    "vZvblrhbdbbbbffbbbdbfjbfrdfbpbfhLbfrXdbbbdbfjbfrnnbfrPdhFpHbfndZbHd..brdddhfbbfLfBvHfldbDdbp"
    "dbfrHnfp.XZpXTtBbjbdJt");

inline constexpr Codebook<256, 4> kIq3XxsCodebook(
    {4, 12, 20, 28, 36, 44, 52, 62},
    "abbebdabgiybdbebgdcbgklhbbegbgbdjfndfabkIsteklbdfspYwtdbunpbebgbebbkaxbggbUbebggHfbnimpkdINd"
    "rsl.ynFbgbebdciEbbcbggAdahbgfabmamtgdRdGnxtjA.qbkwBgbgbumefbnikbAbemupor.iosfflAEruNutknbld."
    "ytoapfqDEKkGnu.ycbnXwwhfpwEnFhOCkdIhw.ARnXpbnCFDKJf.rGKWNnXbbarpRjPAevmnuGpEbr.p");

inline constexpr Codebook<512, 4> kIq3SCodebook(
    {1, 3, 5, 7, 9, 11, 13, 15},
    "aaacbaaabbbadfebcbbbebgccaaabdadccdbdgmdefadbacccdcdfcbbbmchfdcbgbcfdbmbdckdbcffcfojblbdefdb"
    "oekcbnqogbblbdemdtaabdabbbabgcbnbcifabcbdegcfgbnfbjcbadffcjcjgccacffadeqfkbebmbgdbdugcfgboMd"
    "cmbAbebgldqfhabbbabbbcbdabgbbcbmacbcbfcdccdcfgxccjbegbjdjcdbcdibebgfnkficgcdycgeimakmhbejBdt"
    "dmbkezgbbbcgbbebcbjfhbbgebmpjdbjfjblygdebdaibdfnhfedgqfdmgbkejjmssFbmbkIdffdccggpjebbgfeffdt"
    "beedjeocflebebgdIbrkaylbjGyqtxekkfyfdfndcclfebbegiFfijefmweaomelffcljlJlsb.cFbn.cbblbuppgCvr"
    "fkefhleo.anoncytuAOb.adciblblfpgkobBcdfcgqyxcnvdfexPpFwM");

}  // namespace hf2q
