#include "text/name_pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <array>

#include "base/error.h"

namespace hf2q {

NamePattern::NamePattern(std::string_view pattern) {
  int error = 0;
  size_t position = 0;
  code_.reset(pcre2_compile(reinterpret_cast<PCRE2_SPTR>(pattern.data()), pattern.size(), 0, &error,
                            &position, nullptr),
              pcre2_code_free);
  if (code_ != nullptr) return;
  std::array<PCRE2_UCHAR, 128> reason{};
  pcre2_get_error_message(error, reason.data(), reason.size());
  throw InputError("{}", reinterpret_cast<const char*>(reason.data()));
}

bool NamePattern::is_in(std::string_view name) const {
  const std::shared_ptr<pcre2_match_data> match(pcre2_match_data_create(1, nullptr),
                                                pcre2_match_data_free);
  return pcre2_match(code_.get(), reinterpret_cast<PCRE2_SPTR>(name.data()), name.size(), 0, 0,
                     match.get(), nullptr) >= 0;
}

}  // namespace hf2q
