"""Tiny checkpoints of trained drafters, laid out as their makers save them."""

import functools

import tiny
import torch
import transformers
from checkpoints import Checkpoint, checkpoint_of

WIDTH, VOCABULARY, COVERED, RANK = 64, 320, 200, 32
LAYERS = {
    "model_type": "qwen3",
    "vocab_size": VOCABULARY,
    "hidden_size": WIDTH,
    "intermediate_size": 96,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "head_dim": 32,
    "max_position_embeddings": 1024,
    "rms_norm_eps": 1e-6,
    "rope_parameters": {"rope_type": "default", "rope_theta": 5000.0},
}
SLIDING = {
    "layer_types": ["sliding_attention", "full_attention"],
    "use_sliding_window": True,
    "sliding_window": 24,
}


def random_tensors(shapes):
    generator = torch.Generator().manual_seed(2)

    def make(name, shape):
        noise = torch.randn(shape, generator=generator)
        if len(shape) == 1:
            return 1 + 0.2 * noise
        return noise * (0.6 if len(shape) == 3 or "codebook" in name else shape[-1] ** -0.5)

    return {name: make(name, shape) for name, shape in shapes.items()}


def layer_shapes(prefix, inputs=WIDTH, head_norms=True):
    shapes = {
        "self_attn.q_proj": (128, inputs),
        "self_attn.k_proj": (64, inputs),
        "self_attn.v_proj": (64, inputs),
        "self_attn.o_proj": (WIDTH, 128),
        "mlp.gate_proj": (96, WIDTH),
        "mlp.up_proj": (96, WIDTH),
        "mlp.down_proj": (WIDTH, 96),
        "input_layernorm": (WIDTH,),
        "post_attention_layernorm": (WIDTH,),
    }
    if head_norms:
        shapes |= {"self_attn.q_norm": (32,), "self_attn.k_norm": (32,)}
    return {f"{prefix}.{name}.weight": shape for name, shape in shapes.items()}


BLOCK_SHAPES = (
    layer_shapes("layers.0")
    | layer_shapes("layers.1")
    | {"fc.weight": (WIDTH, 3 * WIDTH), "hidden_norm.weight": (WIDTH,), "norm.weight": (WIDTH,)}
)


def with_smaller_head(shapes):
    tokens = torch.randperm(VOCABULARY, generator=torch.Generator().manual_seed(3))
    tokens = tokens[:COVERED].sort().values
    return random_tensors(shapes | {"lm_head.weight": (COVERED, WIDTH)}) | {
        "d2t": tokens - torch.arange(COVERED),
        "t2d": torch.isin(torch.arange(VOCABULARY), tokens),
    }


def dflash():
    """Its sliding layer is causal, and it reads the layers that the package picks by default."""
    own = {"mask_token_id": 300, "output_multiplier": 1.5, "final_logit_softcapping": 4.0}
    config = LAYERS | SLIDING | {"architectures": ["DFlashDraftModel"], "block_size": 16}
    config |= {"num_target_layers": 6, "dflash_config": own | {"input_embedding_scale": 2.0}}
    return Checkpoint(config, random_tensors(BLOCK_SHAPES | {"fc.weight": (WIDTH, 2 * WIDTH)}))


def dflash2():
    own = {"mask_token_id": 300, "target_layer_ids": [0, 1, 2], "block_size": 8}
    own |= {"conv_kernel_size": 3, "conv_group_size": 16}
    own |= {"selector_rank": RANK, "selector_top_k": 200}
    config = LAYERS | SLIDING | {"architectures": ["DFlash2DraftModel"], "is_causal": False}
    shapes = BLOCK_SHAPES | {"candidate_selector.hidden_projection.weight": (RANK, WIDTH)}
    for side in ("predecessor", "successor"):
        shapes[f"candidate_selector.{side}_codebook"] = (VOCABULARY, RANK)
    for place in (f"layers.{i}.{kind}_conv" for i in (0, 1) for kind in ("attention", "mlp")):
        shapes[f"{place}.base_kernel"] = (2, 3, WIDTH)
        shapes[f"{place}.kernel_projection.weight"] = (2 * 3 * 4, WIDTH)
    config |= {"num_target_layers": 4, "dflash_config": own}
    return Checkpoint(config, random_tensors(shapes))


def markov_shapes(covered):
    return {
        "markov_head.markov_w1.weight": (VOCABULARY, RANK),
        "markov_head.markov_w2.weight": (covered, RANK),
        "confidence_head.proj.weight": (1, WIDTH + RANK),
    }


def dspark():
    config = {"architectures": ["DSparkSpeculator"], "speculators_model_type": "dspark"}
    config |= {"transformer_layer_config": LAYERS, "draft_vocab_size": COVERED, "block_size": 7}
    config |= {"aux_hidden_state_layer_ids": [1, 3, 5], "mask_token_id": 300}
    config |= {"markov_rank": RANK, "sample_from_anchor": True}
    shapes = BLOCK_SHAPES | markov_shapes(COVERED) | {"confidence_head.proj.bias": (1,)}
    return Checkpoint(config, with_smaller_head(shapes))


def eagle_shapes(prefix, head_norms):
    shapes = layer_shapes(prefix, 2 * WIDTH, head_norms) | {"fc.weight": (WIDTH, 3 * WIDTH)}
    return shapes | {f"{prefix}.hidden_norm.weight": (WIDTH,), "norm.weight": (WIDTH,)}


def eagle3():
    """As the paper's authors save it."""
    config = LAYERS | {"model_type": "llama", "architectures": ["LlamaForCausalLM"]}
    config |= {"num_hidden_layers": 1, "draft_vocab_size": COVERED}
    return Checkpoint(config, with_smaller_head(eagle_shapes("midlayer", head_norms=False)))


def eagle31():
    """As `speculators` saves it, with a Qwen layer, an embedding, and every further norm."""
    config = {"architectures": ["Eagle3Speculator"], "speculators_model_type": "eagle3"}
    config |= {"transformer_layer_config": LAYERS | {"num_hidden_layers": 1}}
    config |= {"draft_vocab_size": COVERED, "eagle_aux_hidden_state_layer_ids": [0, 1, 3]}
    config |= {"norm_before_residual": True, "fc_norm": True, "norm_output": True}
    shapes = eagle_shapes("layers.0", head_norms=True)
    shapes |= {f"fc_norm.{i}.weight": (WIDTH,) for i in range(3)}
    shapes["embed_tokens.weight"] = (VOCABULARY, WIDTH)
    return Checkpoint(config, with_smaller_head(shapes))


@functools.cache
def assistant_model():
    heads = {"num_key_value_heads": 1, "attention_k_eq_v": False}
    text = tiny.config_of("gemma4", hidden_size=32, vocab_size_per_layer_input=0, **heads)
    config = transformers.Gemma4AssistantConfig(text_config=text, backbone_hidden_size=WIDTH)
    model = transformers.AutoModelForCausalLM.from_config(config, attn_implementation="eager")
    tiny.randomize(model, seed=4)
    return model.eval()


def assistant():
    """It has the clusters of the small assistants too."""
    model = assistant_model()
    tensors = {k: v for k, v in model.state_dict().items() if k != "lm_head.weight"}
    tensors["masked_embedding.centroids.weight"] = torch.ones(8, 32)
    tensors["masked_embedding.token_ordering"] = torch.arange(VOCABULARY)
    config = model.config.to_diff_dict() | {"architectures": ["Gemma4AssistantForCausalLM"]}
    return Checkpoint(config, tensors)


DEEPSEEK_STAGES = {"num_hidden_layers": 2, "compress_ratios": [0, 0], "num_hash_layers": 0}
DEEPSEEK_ENDS = random_tensors(
    {"main_proj.weight": (WIDTH, 2 * WIDTH), "main_norm.weight": (WIDTH,)}
    | markov_shapes(VOCABULARY)
)


def deepseek_with_dspark():
    """The model's own checkpoint. Its drafter's layers are those of a model that has two."""
    whole = checkpoint_of("deepseek4")
    whole.config |= {"dspark_block_size": 5, "dspark_noise_token_id": 300}
    whole.config |= {"dspark_target_layer_ids": [1, 2], "dspark_markov_rank": RANK}
    stages = checkpoint_of("deepseek4", **DEEPSEEK_STAGES).tensors
    for name, tensor in (stages | DEEPSEEK_ENDS).items():
        name = name.removeprefix("model.").replace("hc_head.hc_", "hc_head_")
        if name.startswith("layers."):
            whole.tensors[name.replace("layers.", "mtp.")] = tensor
        elif not name.startswith(("embed", "head", "lm_head")):
            whole.tensors[f"mtp.{0 if name.startswith('main') else 1}.{name}"] = tensor
    return whole


# Each drafter, and the family and changes of the model that it is for.
DEEP = {"num_hidden_layers": 6}
DRAFTERS = {
    "dflash": (dflash, "qwen3", DEEP),
    "dflash2": (dflash2, "qwen35", {}),
    "dspark": (dspark, "qwen3", DEEP),
    "eagle3": (eagle3, "llama", DEEP | {"hidden_size": WIDTH}),
    "eagle31": (eagle31, "qwen35", {}),
    "assistant": (assistant, "gemma4_e2b", {}),
    "deepseek": (None, "deepseek4", {}),
}
