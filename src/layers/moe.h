// A mixture of experts: a router that chooses a few for each token, and the bank that they are in.
#pragma once

#include "layers/mlp.h"

namespace hf2q {

struct MoeConfig {
  MlpConfig expert;
  int count = 0;
  Route routing;  // with no operands but those that the model binds itself, such as a bias
};

class Router {
 public:
  Router(const Binder& binder, const MoeConfig& config, const std::string& hf = "gate");

  ChosenExperts operator()(Value x) const;

 private:
  Dense logits_;
  Route routing_;
};

// Gate and up may be two tensors or one, in a GGUF and in a checkpoint alike.
class ExpertBank {
 public:
  ExpertBank(const Binder& binder, const MoeConfig& config);

  // With weights that a model has bound itself.
  explicit ExpertBank(Experts experts) : experts_(std::move(experts)) {}

  Value operator()(Value x, const ChosenExperts& chosen) const;

 private:
  Experts experts_;
};

// The usual case, in which the router reads what the experts read.
class Moe {
 public:
  Moe(const Binder& binder, const MoeConfig& config)
      : router_(binder, config), bank_(binder, config) {}

  Value operator()(Value x) const { return bank_(x, router_(x)); }

 private:
  Router router_;
  ExpertBank bank_;
};

// Adds an expert that every token uses, unless its hidden size is 0.
Layer with_shared_expert(Layer routed, const Binder& binder, const MlpConfig& shared);

}  // namespace hf2q
