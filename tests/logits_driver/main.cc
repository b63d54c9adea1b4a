// Prints every logit of a model, which no command of the product does.
//
//   logits_driver MODEL.gguf DEVICE rounded|unrounded [ADAPTER...] < token ids > raw f32
//   logits_driver MODEL.gguf DEVICE rounded|unrounded --draft [DRAFTER.gguf] < token ids > raw f32
#include <algorithm>
#include <cstdio>
#include <iostream>
#include <iterator>

#include "loader/model_file.h"
#include "logits_driver/draft_logits.h"
#include "runtime/adapters.h"
#include "runtime/device_list.h"
#include "runtime/drafters.h"
#include "self_check/child.h"
#include "support/runner.h"

namespace {

void print(const hf2q::LogitRows& rows) {
  for (const std::vector<float>& row : rows)
    std::fwrite(row.data(), sizeof(float), row.size(), stdout);
}

}  // namespace

int main(int argument_count, char** arguments) try {
  using namespace hf2q;
  self_check::serve_if_child(argument_count, arguments);
  if (argument_count < 4) throw UsageError("expected a model, a device and a mode");
  const auto kind = std::ranges::find(kDeviceKindNames, std::string_view(arguments[2]));
  std::shared_ptr<Backend> backend;
  try {
    backend =
        choose_backend({.devices = {{static_cast<DeviceKind>(kind - kDeviceKindNames.begin())}}});
  } catch (const Error& error) {
    std::cerr << error.what();
    return 77;
  }
  const std::string mode = arguments[3];
  ModelFile model = open_model(arguments[1], {.cache_rounding = mode != "unrounded"});
  const std::vector<Token> tokens(std::istream_iterator<Token>(std::cin), {});
  if (argument_count > 4 && std::string_view(arguments[4]) == "--draft") {
    attach_drafter(model, {.model = arguments[1],
                           .devices = {{backend->device().id.kind}},
                           .draft_model = argument_count > 5 ? arguments[5] : ""});
    print_draft_logits(model, backend, tokens);
    return 0;
  }
  RuntimeOptions options;
  for (int i = 4; i < argument_count; ++i) options.adapters.push_back({"adapter", arguments[i]});
  const auto choices = static_cast<int>(attach_adapters(model, options).size()) + 1;
  Runner runner(*backend, model.graph, choices * static_cast<int>(tokens.size()));
  std::vector<int32_t> all;
  std::vector<Runner::Feed> feeds;
  for (int32_t choice = 0; choice < choices; ++choice) {
    runner.before_each_step([=](Step& step) { step.adapters = {choice}; });
    print(runner.run(tokens));
    all.push_back(choice);
    feeds.push_back({runner.state().create(), tokens});
  }
  if (choices == 1) return 0;
  runner.before_each_step([&](Step& step) { step.adapters = all; });
  for (const LogitRows& rows : runner.step(feeds)) print(rows);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
