// Ops that read stored matrices, a decoded row at a time.
#include <cstring>

#include "backends/reference/maths.h"
#include "backends/reference/ops.h"
#include "graph/failure.h"
#include "graph/ngrams.h"
#include "quant/codec.h"

namespace hf2q::reference {
namespace {

std::vector<float> multiply(const Matrix& stack, const Vector& bias, int index, ConstFloats x) {
  std::vector<float> weights(stack.columns());
  std::vector<float> out(stack.rows);
  for (int row = 0; row < stack.rows; ++row) {
    decode(stack.type(), stack.row(row, index), weights);
    out[row] = dot(weights, x) * stack.scale(index);
  }
  if (bias) add_scaled(out, 1, part(bias.values(), index, stack.rows));
  return out;
}

std::vector<float> expert_scores(Scoring scoring, ConstFloats logits, uint32_t& status) {
  std::vector<float> scores(logits.begin(), logits.end());
  for (float& score : scores) {
    if (!std::isfinite(score)) {
      status |= kNonFiniteScore;
      score = 0;
    }
    if (scoring == Scoring::kSigmoid) score = sigmoid(score);
    if (scoring == Scoring::kSqrtSoftplus) score = std::sqrt(softplus(score));
  }
  if (scoring == Scoring::kSoftmax) softmax(scores);
  return scores;
}

std::vector<int32_t> hashed_experts(const Route& op, Token token, uint32_t& status) {
  std::vector<int32_t> ids(op.top_k);
  std::memcpy(ids.data(), op.table.row(token).data(), op.table.row_bytes());
  for (int32_t& id : ids) {
    if (id >= 0 && id < op.logits.width) continue;
    status |= kExpertOutOfRange;
    id = 0;
  }
  return ids;
}

void keep_best_groups(const Route& op, Floats scores) {
  const int size = op.logits.width / op.groups;
  std::vector<float> sums;
  for (int group = 0; group < op.groups; ++group) {
    const Floats own = part(scores, group, size);
    const std::vector<int32_t> best = highest(own, 2);
    sums.push_back(own[best[0]] + own[best[1]]);
  }
  const std::vector<int32_t> order = highest(sums, op.groups);
  for (int rank = op.top_groups; rank < op.groups; ++rank) {
    std::ranges::fill(part(scores, order[rank], size), -INFINITY);
  }
}

std::vector<int32_t> best_experts(const Route& op, std::vector<float> scores) {
  if (op.bias) add_scaled(scores, 1, op.bias.values());
  if (op.groups > 1) keep_best_groups(op, scores);
  return highest(scores, op.top_k);
}

}  // namespace

void run(const Embed& op, Machine& machine) {
  for (int row = 0; row < machine.rows(op.out); ++row) {
    const Floats out = machine.row(op.out, row);
    const Step& step = machine.step();
    const int key = op.axis == kByToken ? step.tokens[row] : step.position(row, op.axis);
    decode(op.table.type(), op.table.row(key), out);
    for (float& value : out) value *= op.scale * op.table.scale();
  }
}

void run(const NgramEmbed& op, Machine& machine) {
  for (int row = 0; row < machine.rows(op.out); ++row) {
    embed_ngrams(op, machine.row(op.tokens, row).data(), machine.row(op.out, row).data());
  }
}

void run(const Linear& op, Machine& machine) {
  const int columns = op.weight.columns();
  std::vector<float> weights(columns);
  for (int channel = 0; channel < op.weight.rows; ++channel) {
    decode(op.weight.type(), op.weight.row(channel), weights);
    const int group = channel / (op.weight.rows / op.groups);
    const float bias = op.bias ? op.bias.values()[channel] : 0;
    for (int row = 0; row < machine.rows(op.out); ++row) {
      const ConstFloats x = part(machine.row(op.x, row), group, columns);
      machine.row(op.out, row)[channel] = dot(weights, x) * op.weight.scale() + bias;
    }
  }
}

void run(const Route& op, Machine& machine) {
  uint32_t& status = machine.statuses.emplace_back();
  for (int row = 0; row < machine.rows(op.ids); ++row) {
    const std::vector<float> scores =
        expert_scores(op.scoring, machine.row(op.logits, row), status);
    const std::vector<int32_t> ids = op.table
                                         ? hashed_experts(op, machine.step().tokens[row], status)
                                         : best_experts(op, scores);
    float total = 0;
    for (const int32_t id : ids) total += scores[id];
    for (int k = 0; k < op.top_k; ++k) {
      float weight = scores[ids[k]];
      if (op.normalize) weight /= total + 1e-20F;
      if (op.expert_scales) weight *= op.expert_scales.values()[ids[k]];
      machine.index_row(op.ids, row)[k] = ids[k];
      machine.row(op.weights, row)[k] = weight * op.scale;
    }
  }
}

void run(const Experts& op, Machine& machine) {
  for (int row = 0; row < machine.rows(op.out); ++row) {
    const ConstFloats x = machine.row(op.x, row);
    const Floats out = machine.row(op.out, row);
    clear(out);
    for (int k = 0; k < op.ids.width; ++k) {
      const int expert = machine.index_row(op.ids, row)[k];
      std::vector<float> hidden = multiply(op.gate, op.gate_bias, expert, x);
      const std::vector<float> up =
          op.up ? multiply(op.up, op.up_bias, expert, x) : std::vector<float>(hidden.size(), 1);
      for (size_t i = 0; i < hidden.size(); ++i) hidden[i] = gate(op.gating, hidden[i], up[i]);
      add_scaled(out, machine.row(op.weights, row)[k],
                 multiply(op.down, op.down_bias, expert, hidden));
    }
  }
}

}  // namespace hf2q::reference
