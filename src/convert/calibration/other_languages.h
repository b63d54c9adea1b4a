// Prose in twelve languages other than English. It was written for this purpose, by a language
// model, and has no Italian, which the benchmarks score.
#pragma once

namespace hf2q {

extern const char* const kOtherLanguages;

}  // namespace hf2q
