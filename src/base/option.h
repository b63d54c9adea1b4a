// The options that messages refer to. How a user gives one is the business of the program around
// the modules, so a module formats an `Option` like any other argument, and the program names it:
//
//   throw UsageError("{} can be at most {}", Option::kContext, positions);
//
// The name goes in as the message is formatted. No text is searched afterwards, so a user's own
// words, such as a file's name, are never taken for an option.
#pragma once

#include <fmt/format.h>

#include <string>

namespace hf2q {

enum class Option {
  // Running a model.
  kDevice,
  kThreads,
  kContext,
  kWeightBudget,
  kKvBits,
  kKvCacheBudget,
  kKvHostBudget,
  kKvPersist,
  kCpuExperts,
  kStepTokens,
  kMmproj,
  kImageTokens,
  kChatTemplateFile,
  kDrafter,
  kDraftModel,

  // Converting or patching one.
  kOutput,
  kQuant,
  kTensorType,
  kLora,
  kTextOnly,
  kMmprojOutput,
  kStrict,
  kAllowRequantize,
  kForce,
  kDryRun,
  kPatchKey,

  // Calibration.
  kNoCalibration,
  kImatrix,
  kImatrixCorpus,
  kImatrixOut,
  kImatrixChunkSize,
  kTargetSize,
  kTargetBpw,
  kSurvey,

  // The terminal chat.
  kUrl,
  kAuthToken,
  kMaxTokens,
};

using OptionNamer = const char* (*)(Option);

// Call before starting threads. Until then, options go by their numbers.
void name_options_with(OptionNamer namer);

std::string option_name(Option option);

}  // namespace hf2q

template <>
struct fmt::formatter<hf2q::Option> : fmt::formatter<fmt::string_view> {
  auto format(hf2q::Option option, format_context& context) const {
    return formatter<string_view>::format(hf2q::option_name(option), context);
  }
};
