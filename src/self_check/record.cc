#include "self_check/record.h"

#include <nlohmann/json.hpp>

#include "backends/portable/kernel_code.h"
#include "base/atomic_file.h"
#include "base/digest.h"
#include "base/json.h"
#include "base/log.h"

namespace hf2q::self_check {
namespace {

constexpr int kRecordVersion = 1;

}  // namespace

Record::Record(const std::filesystem::path& folder, const portable::Traits& traits)
    : device_(fmt::format("{}; {}; {} lanes; matrices of {}; kernels {}", traits.name,
                          traits.driver, traits.lanes, traits.matrix_side,
                          portable::kernels_hash())) {
  Digest digest = Digest::xxh3();
  digest.add(device_);
  path_ = folder / (digest.finish() + ".json");
}

Verdicts Record::load() const {
  try {
    const Json record = read_json_file(path_);
    Verdicts verdicts;
    if (record.at("version") != kRecordVersion) return verdicts;
    for (const auto& [name, entry] : record.at("verdicts").items()) {
      Verdict& verdict = verdicts[name] = {.speed = entry.at("speed"),
                                           .cpu_speed = entry.at("cpu_speed"),
                                           .faults = entry.at("faults")};
      const Json& chosen = entry.at("chosen");
      if (!chosen.is_null())
        verdict.chosen = {chosen.at("matrix_side"), chosen.at("rows"), chosen.at("slots")};
    }
    return verdicts;
  } catch (const std::exception& error) {
    log::debug("the GPU has no earlier verdicts: {}", error.what());
    return {};
  }
}

void Record::save(const Verdicts& verdicts) const {
  Json entries = Json::object();
  for (const auto& [name, verdict] : verdicts) {
    Json chosen;
    if (const auto& variant = verdict.chosen)
      chosen = {{"matrix_side", variant->matrix_side},
                {"rows", variant->rows},
                {"slots", variant->slots}};
    entries[name] = {{"chosen", chosen},
                     {"speed", verdict.speed},
                     {"cpu_speed", verdict.cpu_speed},
                     {"faults", verdict.faults}};
  }
  try {
    write_file_atomically(
        path_,
        dump_json({{"version", kRecordVersion}, {"device", device_}, {"verdicts", entries}}) +
            "\n");
  } catch (const std::runtime_error& error) {
    log::warning("the GPU will be checked again next time, since the verdicts cannot be kept: {}",
                 error.what());
  }
}

}  // namespace hf2q::self_check
