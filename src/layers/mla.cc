#include "layers/mla.h"

namespace hf2q {
namespace {

Layer bind_query_latent(const Binder& binder, const MlaConfig& config) {
  const int rank = config.query_rank;
  if (rank == 0) return std::identity();
  const Dense down(binder, {"attn_q_a", "q_a_proj", {rank, config.width}, Role::kAttentionOther});
  return followed_by(down, Norm(binder, "attn_q_a_norm", "q_a_layernorm", rank, config.norm));
}

Dense bind_query(const Binder& binder, const MlaConfig& config) {
  const int rows = config.heads * config.query_dim();
  if (config.query_rank == 0)
    return {binder, {"attn_q", "q_proj", {rows, config.width}, Role::kQuery}};
  return {binder, {"attn_q_b", "q_b_proj", {rows, config.query_rank}, Role::kAttentionOther}};
}

enum class Half { kKeys, kValues };

// A checkpoint has one matrix, with each head's key rows and then its value rows. A GGUF has a
// stack for each half, which is taken as the groups of one matmul.
Matrix bind_up_projection(const Binder& binder, const MlaConfig& config, Half half) {
  const int64_t rank = config.kv_rank;
  const int64_t head_rows = config.nope_dim + config.value_dim;
  const bool keys = half == Half::kKeys;
  const Source source = {.name = "kv_b_proj.weight",
                         .stored = {config.heads * head_rows, rank},
                         .strides = {head_rows * rank, keys ? 1 : rank, keys ? rank : 1},
                         .offset = keys ? 0 : config.nope_dim * rank};
  const Matrix stack = binder.matrix(
      {.gguf = keys ? "attn_k_b.weight" : "attn_v_b.weight",
       .shape = {config.heads, keys ? rank : config.value_dim, keys ? config.nope_dim : rank},
       .role = Role::kAttentionOther,
       .hf_layouts = {source}});
  return as_one_matrix(stack, config.heads * stack.rows);
}

}  // namespace

Mla::Mla(const Binder& binder, const MlaConfig& config, Indexer indexer)
    : config_(config),
      indexer_(std::move(indexer)),
      query_latent_(bind_query_latent(binder, config)),
      query_(bind_query(binder, config)),
      latent_(binder, {.gguf = "attn_kv_a_mqa",
                       .hf = "kv_a_proj_with_mqa",
                       .shape = {config.kv_rank + config.rope_dim(), config.width},
                       .role = Role::kAttentionOther}),
      latent_norm_(binder, "attn_kv_a_norm", "kv_a_layernorm", config.kv_rank, config.norm),
      key_up_(bind_up_projection(binder, config, Half::kKeys)),
      value_up_(bind_up_projection(binder, config, Half::kValues)),
      output_(binder, {.gguf = "attn_output",
                       .hf = "o_proj",
                       .shape = {config.width, config.heads * config.value_dim},
                       .role = Role::kAttentionOutput}),
      cache_(binder.rows({.width = config.kv_rank + config.rope_dim()})) {}

Value Mla::operator()(Value x) const {
  const int heads = config_.heads;
  const Value query_latent = query_latent_(x);
  const Value projected = latent_(x);
  Value queries = query_(query_latent);
  Value keys = latent_norm_(projected.slice(0, config_.kv_rank));
  const auto absorb = [&](Value part) {
    return linear({.x = part, .weight = key_up_, .groups = heads});
  };

  if (const int rope_dim = config_.rope_dim(); rope_dim > 0) {
    const Rotary& rotary = *config_.rotary;
    const auto of_each_head = [&](int offset, int width) {
      return pick({.x = queries, .period = config_.query_dim(), .offset = offset, .width = width});
    };
    const int head_dim = cache_.spec.width;
    keys = rotary(concatenate(keys, projected.slice(config_.kv_rank, rope_dim)), head_dim);
    const Value absorbed = absorb(of_each_head(0, config_.nope_dim));
    queries =
        rotary(concatenate(absorbed, of_each_head(config_.nope_dim, rope_dim), heads), head_dim);
  } else {
    queries = absorb(queries);
  }

  store(keys, cache_);
  const Value latents =
      attend({.queries = queries,
              .head_dim = cache_.spec.width,
              .scale = config_.scale,
              .sources = {{cache_, cache_, indexer_ ? indexer_(x, query_latent) : Value()}},
              .value_dim = config_.kv_rank});
  return output_(linear({.x = latents, .weight = value_up_, .groups = heads}));
}

}  // namespace hf2q
