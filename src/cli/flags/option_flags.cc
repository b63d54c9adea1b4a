#include "cli/flags/option_flags.h"

#include "base/error.h"

namespace hf2q {

const char* flag_for(Option option) {
  switch (option) {
    case Option::kDevice: return "--device";
    case Option::kThreads: return "--threads";
    case Option::kContext: return "--ctx";
    case Option::kWeightBudget: return "--weight-budget";
    case Option::kKvBits: return "--kv-bits";
    case Option::kKvCacheBudget: return "--kv-cache-budget";
    case Option::kKvHostBudget: return "--kv-host-budget";
    case Option::kKvPersist: return "--kv-persist";
    case Option::kCpuExperts: return "--cpu-experts";
    case Option::kStepTokens: return "--step-tokens";
    case Option::kMmproj: return "--mmproj";
    case Option::kImageTokens: return "--image-tokens";
    case Option::kChatTemplateFile: return "--chat-template-file";
    case Option::kDrafter: return "--speculative";
    case Option::kDraftModel: return "--draft-model";
    case Option::kOutput: return "--output";
    case Option::kQuant: return "--quant";
    case Option::kTensorType: return "--tensor-type";
    case Option::kLora: return "--lora";
    case Option::kTextOnly: return "--text-only";
    case Option::kMmprojOutput: return "--mmproj-output";
    case Option::kStrict: return "--strict";
    case Option::kAllowRequantize: return "--allow-requantize";
    case Option::kForce: return "--force";
    case Option::kDryRun: return "--dry-run";
    case Option::kPatchKey: return "hf2q gguf-patch --set";
    case Option::kNoCalibration: return "--no-calibration";
    case Option::kImatrix: return "--imatrix";
    case Option::kImatrixCorpus: return "--imatrix-corpus";
    case Option::kImatrixOut: return "--imatrix-out";
    case Option::kImatrixChunkSize: return "--imatrix-n-ctx";
    case Option::kTargetSize: return "--target-size";
    case Option::kTargetBpw: return "--target-bpw";
    case Option::kSurvey: return "--survey";
    case Option::kUrl: return "--url";
    case Option::kAuthToken: return "--auth-token";
    case Option::kMaxTokens: return "--max-tokens";
  }
  fail_invariant("the option has a flag", __FILE__, __LINE__);
}

}  // namespace hf2q
