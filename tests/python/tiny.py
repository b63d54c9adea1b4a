"""Tiny checkpoints of every family, made by transformers, with every tensor randomized."""

import copy
import json
from pathlib import Path

import torch
import transformers
from tokenizers import AddedToken, Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers

CONFIGS = json.loads((Path(__file__).parents[1] / "support" / "tiny_configs.json").read_text())

QWEN_SPLIT = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n]*"
    r"|\s*[\r\n]+|\s+(?!\S)|\s+"
)
CHAT_TEMPLATE = (
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)

# Here only the model with a vision tower has a head. These are its type, tower and other settings.
WHOLE_MODELS = {
    "muse_glimmer_text": (
        "muse_glimmer",
        {"num_hidden_layers": 1, "num_attention_heads": 1},
        {"out_hidden_size": 64, "projector_hidden_size": 16},
    ),
    "glm5_next_text": (
        "glm5_next",
        {"depth": 1, "num_heads": 1, "out_hidden_size": 16, "projection_intermediate_size": 16},
        {},
    ),
}
ABSENT = "absent"  # as a change, takes the key out


def config_of(name, **changes):
    """A family's config as it is published, not as transformers re-saves it."""
    special = {"bos_token_id": 258, "eos_token_id": 260, "pad_token_id": None}
    config = copy.deepcopy(CONFIGS[name]) | special | changes
    return {key: value for key, value in config.items() if value != ABSENT}


@torch.no_grad()
def randomize(model, seed=0):
    """Random initialization leaves biases, sinks and tables at zero and norms neutral."""
    generator = torch.Generator().manual_seed(seed)
    for name, tensor in model.state_dict().items():
        noise = torch.randn(tensor.shape, generator=generator)
        if name.endswith("tid2eid"):
            experts = model.config.n_routed_experts
            order = torch.rand(len(tensor), experts, generator=generator).argsort()
            tensor.copy_(order[:, : tensor.shape[1]])
        elif not tensor.is_floating_point():
            continue
        elif name.endswith("position_bias"):
            tensor.copy_(noise)
        elif name.endswith("_input.query"):
            tensor.copy_(0.4 * noise)
        elif "_message_gate." in name:  # wide open, they magnify rounding from pass to pass
            tensor.copy_(0.5 * noise / tensor.shape[-1] ** 0.5)
        elif name.endswith("norm.scale"):
            tensor.copy_(0.7 + 0.2 * noise)
        elif tensor.ndim > 1:
            tensor.copy_(noise / tensor.shape[-1] ** 0.5)
        elif name.endswith("A_log"):
            tensor.copy_(noise - 2)
        elif "norm" in name or "scal" in name:
            # Gemma does not scale its scores, so its key norms have to.
            soft = name.endswith("k_norm.weight") and model.config.model_type.startswith("gemma")
            tensor.copy_((tensor.round() + 0.2 * noise) * (0.25 if soft else 1))
        else:
            tensor.copy_((0.1 if "correction" in name else 0.5) * noise)


def make_model(name, **changes):
    config = transformers.AutoConfig.for_model(**config_of(name, **changes))
    auto = transformers.AutoModelForCausalLM
    if config.model_type in WHOLE_MODELS:
        whole, vision, more = WHOLE_MODELS[config.model_type]
        vision = vision | {"hidden_size": 16, "intermediate_size": 16, "patch_size": 2}
        config = transformers.AutoConfig.for_model(
            whole, text_config=config, vision_config=vision, **more
        )
        auto = transformers.AutoModelForImageTextToText
    model = auto.from_config(
        config, attn_implementation="eager", experts_implementation="eager", dtype=torch.float32
    )
    randomize(model)
    return model.eval()


def save_tokenizer(folder):
    """Byte-level BPE with Qwen2's parts: 256 bytes, 2 merges and 3 markers."""
    tokens = [*sorted(pre_tokenizers.ByteLevel.alphabet()), "he", "the"]
    vocabulary = {token: index for index, token in enumerate(tokens)}
    tokenizer = Tokenizer(models.BPE(vocabulary, [("h", "e"), ("t", "he")]))
    tokenizer.normalizer = normalizers.NFC()
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
        [
            pre_tokenizers.Split(Regex(QWEN_SPLIT), "isolated"),
            pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False),
        ]
    )
    tokenizer.decoder = decoders.ByteLevel()
    markers = ["<|endoftext|>", "<|im_start|>", "<|im_end|>"]
    tokenizer.add_special_tokens([AddedToken(text, normalized=False) for text in markers])
    tokenizer.save(str(folder / "tokenizer.json"))
    settings = {"bos_token": markers[0], "eos_token": markers[2], "chat_template": CHAT_TEMPLATE}
    (folder / "tokenizer_config.json").write_text(json.dumps(settings))


def save_checkpoint(name, folder, **changes):
    """Writes a checkpoint with `save_pretrained`, and returns the model."""
    model = make_model(name, **changes)
    model.save_pretrained(folder)
    save_tokenizer(Path(folder))
    return model


def random_tokens(count=300, vocabulary=320, seed=0):
    generator = torch.Generator().manual_seed(seed)
    return torch.randint(vocabulary, (count,), generator=generator).tolist()


@torch.no_grad()
def logits_of(model, tokens):
    return model(torch.tensor([tokens])).logits[0].float().numpy()
