#include "self_check/self_check.h"

#include <algorithm>
#include <deque>
#include <set>

#include "base/log.h"
#include "base/strings.h"
#include "self_check/child.h"
#include "self_check/graphs.h"

namespace hf2q::self_check {
namespace {

// A variant must be this much faster than an earlier one to be preferred, so that noise seldom
// decides.
constexpr double kClearGain = 1.03;

// A case that has no verdict yet.
struct Contest {
  Case tried;
  std::vector<portable::Variant> waiting;                    // to be timed
  std::vector<std::pair<double, portable::Variant>> ranked;  // to be checked, the fastest first
  std::vector<std::string> faults;

  // Those without matrix instructions take long to compile, and are only a fallback.
  std::vector<portable::Variant> next_tier() const {
    std::vector<portable::Variant> tier = waiting;
    std::erase_if(tier, [&](const portable::Variant& each) {
      return each.matrix_side != waiting[0].matrix_side;
    });
    return tier;
  }
};

class Checker {
 public:
  Checker(const Settings& settings, const portable::Traits& traits)
      : traits_(traits),
        record_(settings.folder, traits),
        verdicts_(record_.load()),
        child_(traits) {}

  const Verdicts& verdicts() const { return verdicts_; }
  const portable::Choices& choices() const { return choices_; }

  void forget(const std::vector<Case>& cases) {
    std::erase_if(verdicts_, [](const auto& entry) { return !entry.second.faults.empty(); });
    for (const Case& each : cases) verdicts_.erase(each.name());
  }

  // Stops at the first case that no variant passes, since later ones may rely on it.
  Support settle(const std::vector<Case>& cases) {
    std::deque<Contest> contests;
    for (const Case& each : cases) {
      const auto known = verdicts_.find(each.name());
      if (known == verdicts_.end() || !is_possible(each, known->second)) {
        contests.push_back({sampled(each), each.variants(traits_)});
      } else if (known->second.chosen) {
        choices_[known->first] = *known->second.chosen;
      } else {
        return failure_of(known->first);
      }
    }
    if (contests.empty()) return {};
    log::info("checking and tuning the kernels on {}; each is checked only once",
              portable::describe(traits_));

    // No time is spent on a device that fails the probe.
    for (bool is_ranked = false; !contests.empty(); contests.pop_front()) {
      if (contests[0].tried.subject != Subject::kProbe && !std::exchange(is_ranked, true))
        rank_all(contests);
      if (!decide(contests[0])) return failure_of(contests[0].tried.name());
    }
    return {};
  }

  const Verdict& with_cpu_speed(const Case& tried) {
    Verdict& verdict = verdicts_.at(tried.name());
    if (verdict.cpu_speed > 0) return verdict;
    verdict.cpu_speed = child_.ask(Question::kCpuSpeed, {{sampled(tried)}}, choices_).speed;
    save();
    return verdict;
  }

 private:
  static Case sampled(Case tried) {
    tried.weights = sample_blocks(tried.weights, tried.type);
    return tried;
  }

  bool is_possible(const Case& tried, const Verdict& verdict) const {
    return !verdict.chosen || std::ranges::count(tried.variants(traits_), *verdict.chosen) > 0;
  }

  Support failure_of(const std::string& name) const {
    return {fmt::format("{} fails its self-check in {}: {}; `hf2q doctor` checks it again",
                        portable::describe(traits_), name, join(verdicts_.at(name).faults, "; "))};
  }

  bool is_timed(const Case& tried) const {
    return !traits_.is_software && !tried.is_ragged &&
           (tried.subject == Subject::kGemv || tried.subject == Subject::kGemm ||
            tried.subject == Subject::kAttention);
  }

  // Gives the speed, or nothing after a fault.
  std::optional<double> ask(Question question, Contest& contest, const portable::Variant& variant) {
    const Answer answer = child_.ask(question, {{contest.tried, variant}}, choices_);
    // A timing that finds no room says nothing about the kernel.
    if (answer.fault.empty() || (question == Question::kSpeed && !answer.is_lasting))
      return answer.speed;
    contest.faults.push_back(fmt::format("{} [{}]", answer.fault, variant.name()));
    if (!answer.is_lasting) passing_.insert(contest.tried.name());
    return std::nullopt;
  }

  void rank(Contest& contest) {
    for (const portable::Variant& variant : contest.next_tier()) {
      std::erase(contest.waiting, variant);
      const std::optional<double> speed =
          is_timed(contest.tried) ? ask(Question::kSpeed, contest, variant) : 0;
      if (!speed) continue;
      const auto slower = std::ranges::find_if(
          contest.ranked, [&](const auto& other) { return *speed > kClearGain * other.first; });
      contest.ranked.emplace(slower, *speed, variant);
    }
  }

  // Compiling ahead only saves time. Whatever goes wrong in it does so again in the trial at fault.
  void rank_all(std::deque<Contest>& contests) {
    std::vector<Candidate> candidates;
    for (const Contest& contest : contests) {
      if (!is_timed(contest.tried)) continue;
      for (const portable::Variant& variant : contest.next_tier())
        candidates.push_back({contest.tried, variant});
    }
    child_.ask(Question::kCompileForSpeeds, std::exchange(candidates, {}), choices_);
    portable::Choices likely = choices_;
    for (Contest& contest : contests) {
      rank(contest);
      if (contest.ranked.empty()) continue;
      likely[contest.tried.name()] = contest.ranked[0].second;
      candidates.push_back({contest.tried, contest.ranked[0].second});
    }
    child_.ask(Question::kCompileForFaults, candidates, likely);
  }

  // Timing takes few pipelines and checking many, so only the fastest variant is checked, unless it
  // fails.
  bool decide(Contest& contest) {
    const std::string name = contest.tried.name();
    Verdict verdict;
    while (!verdict.chosen && !(contest.ranked.empty() && contest.waiting.empty())) {
      if (contest.ranked.empty()) {
        rank(contest);
        continue;
      }
      const auto [speed, variant] = contest.ranked.front();
      contest.ranked.erase(contest.ranked.begin());
      if (ask(Question::kFault, contest, variant))
        verdict = {.chosen = choices_[name] = variant, .speed = speed};
    }
    verdict.faults = contest.faults;
    if (verdict.chosen && !verdict.faults.empty()) {
      log::warning("{} falls back to [{}] on this GPU: {}", name, verdict.chosen->name(),
                   join(verdict.faults, "; "));
    }
    verdicts_[name] = verdict;
    save();
    return verdict.chosen.has_value();
  }

  void save() const {
    Verdicts lasting = verdicts_;
    for (const std::string& name : passing_) lasting.erase(name);
    record_.save(lasting);
  }

  const portable::Traits& traits_;
  Record record_;
  Verdicts verdicts_;
  std::set<std::string> passing_;  // cases whose faults may be of the moment
  portable::Choices choices_;
  Child child_;
};

Support verify(const Settings& settings, const Graph& graph, portable::Library& library) {
  const std::vector<Case> cases = cases_of(graph);
  Checker checker(settings, library.traits());
  if (Support sound = checker.settle(cases); !sound) return sound;
  library.choose(checker.choices());
  if (!settings.must_beat_cpu) return {};

  Case gemv = cases.back();
  Case gemm = gemv;
  gemv.subject = Subject::kGemv;
  gemm.subject = Subject::kGemm;
  if (beats_cpu(gemv.type, checker.with_cpu_speed(gemv), checker.with_cpu_speed(gemm))) return {};
  return {fmt::format("{} is slower than the CPU", portable::describe(library.traits()))};
}

}  // namespace

// Only the first graph, which is the model's own, has to be faster.
portable::Verifier make_verifier(Settings settings) {
  return [settings = std::move(settings)](const Graph& graph, portable::Library& library) mutable {
    Support support = verify(settings, graph, library);
    if (support) settings.must_beat_cpu = false;
    return support;
  };
}

Verdicts check_again(const std::filesystem::path& folder, const portable::Traits& traits) {
  Checker checker({folder}, traits);
  checker.forget(usual_cases());
  checker.settle(usual_cases());
  return checker.verdicts();
}

bool beats_cpu(DType type, const Verdict& gemv, const Verdict& gemm) {
  constexpr double kPromptTokens = 2000;
  constexpr double kReplyTokens = 200;
  const double weight_bytes = 1.0 * info(type).block_bytes / info(type).block_size;
  const auto seconds = [&](double Verdict::*speed) {
    return kReplyTokens * weight_bytes / (gemv.*speed) + kPromptTokens * 2 / (gemm.*speed);
  };
  return seconds(&Verdict::speed) < seconds(&Verdict::cpu_speed);
}

}  // namespace hf2q::self_check
