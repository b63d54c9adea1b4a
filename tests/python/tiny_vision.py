"""Tiny checkpoints with vision towers, and what transformers makes of a chat with pictures."""

import functools
import json
from dataclasses import dataclass
from pathlib import Path

import tiny
import torch
import transformers
from tokenizers import AddedToken, Tokenizer
from transformers.models.idefics3.image_processing_pil_idefics3 import Idefics3ImageProcessorPil

VOCABULARY = 264
OPEN, PLACEHOLDER, CLOSE = 261, 262, 263
QWEN_MARKERS = ["<|vision_start|>", "<|image_pad|>", "<|vision_end|>"]
GEMMA_MARKERS = ["<|image>", "<|image|>", "<image|>"]
SMOLVLM_MARKERS = ["<fake_token_around_image>", "<image>", "<end_of_utterance>"]

QWEN = {"depth": 3, "hidden_size": 48, "intermediate_size": 72, "num_heads": 2, "patch_size": 16}
QWEN |= {"num_position_embeddings": 25, "out_hidden_size": 64}
DEEPSTACK = QWEN | {"deepstack_visual_indexes": [0, 2]}
GEMMA = {"num_hidden_layers": 2, "hidden_size": 48, "intermediate_size": 72, "head_dim": 24}
GEMMA |= {"num_attention_heads": 2, "num_key_value_heads": 2, "position_embedding_size": 256}
UNIFIED = {"patch_size": 4, "mm_embed_dim": 48, "output_proj_dims": 48, "mm_posemb_size": 80}
# A tile's last four pixels on each side are in no patch, as in SmolVLM's larger model.
SIGLIP = {"num_hidden_layers": 2, "hidden_size": 48, "intermediate_size": 72, "image_size": 68}
SIGLIP |= {"num_attention_heads": 2, "patch_size": 8}
MROPE = {"rope_parameters": {"rope_type": "default", "rope_theta": 1e3, "mrope_section": [8, 5, 3]}}
MROPE |= {"num_hidden_layers": 3}

# The model's type, its text model with changes, and its tower.
FAMILIES = {
    "qwen35": ("qwen3_5", "qwen35", {}, QWEN),
    "qwen3_vl": ("qwen3_vl", "qwen3", MROPE, DEEPSTACK),
    "qwen3_vl_moe": ("qwen3_vl_moe", "qwen3_moe", MROPE | {"moe_intermediate_size": 96}, DEEPSTACK),
    "gemma4": (
        "gemma4",
        "gemma4",
        {"use_bidirectional_attention": "vision"},
        GEMMA | {"standardize": True},
    ),
    "gemma4_e2b": ("gemma4", "gemma4_e2b", {}, GEMMA | {"use_clipped_linears": True}),
    "gemma4_unified": ("gemma4_unified", "gemma4", {}, UNIFIED),
    "smolvlm": ("idefics3", "llama", {"tie_word_embeddings": False}, SIGLIP),
}


def template_writing(image):
    parts = "{% for p in m.content %}{{ '" + image + "' if p.type == 'image' else p.text }}"
    content = "{% if m.content is string %}{{ m.content }}{% else %}" + parts + "{% endfor %}"
    return tiny.CHAT_TEMPLATE.replace("{{ m.content }}", content + "{% endif %}")


@torch.no_grad()
def temper(model):
    """Scales what `tiny.randomize` does not know, so that every part of a tower matters."""
    generator = torch.Generator().manual_seed(0)
    for name, tensor in model.state_dict().items():
        if name.endswith(("_min", "_max", "std_scale")):
            size = 1 + torch.rand(tensor.shape, generator=generator)
            tensor.copy_(-size if name.endswith("_min") else size)
        elif name.endswith("patch_embed.proj.weight"):
            tensor /= 6
        elif "pos_embed" in name or "position_embedding" in name:
            tensor *= 5


@dataclass
class VisionCheckpoint:
    folder: Path
    model: transformers.PreTrainedModel
    processor: transformers.BaseImageProcessor

    @property
    def is_gemma(self):
        return self.model.config.model_type.startswith("gemma4")

    @functools.cached_property
    def tokenizer(self):
        return transformers.PreTrainedTokenizerFast.from_pretrained(self.folder)

    def inputs(self, messages, images, **options):
        """As the family's processor, which cannot be loaded without torchvision, makes them."""
        text = self.tokenizer.apply_chat_template(
            messages, add_generation_prompt=True, tokenize=False
        )
        if self.model.config.model_type == "idefics3":
            whole = transformers.Idefics3Processor(self.processor, self.tokenizer, image_seq_len=16)
            inputs = whole(text=text, images=[images], return_tensors="pt", **options)
            return inputs["input_ids"][0].tolist(), {"pixel_values": inputs["pixel_values"]}
        inputs = dict(self.processor(images, return_tensors="pt", **options))
        if self.is_gemma:
            counts = inputs.pop("num_soft_tokens_per_image")
            runs = [[OPEN, *[PLACEHOLDER] * count, CLOSE] for count in counts]
        else:
            runs = [[PLACEHOLDER] * (grid.prod() // 4) for grid in inputs["image_grid_thw"]]
        tokens = []
        for token in self.tokenizer.encode(text, add_special_tokens=False):
            tokens += runs.pop(0) if token == PLACEHOLDER else [token]
        return tokens, inputs

    @torch.no_grad()
    def greedy_log_probabilities(self, tokens, inputs, steps):
        """[steps, vocabulary]. A placeholder is never chosen."""
        rows = []
        for _ in range(steps):
            ids = torch.tensor([tokens])
            marks = {"mm_token_type_ids": (ids == PLACEHOLDER).int()}
            if self.model.config.model_type == "gemma4_unified":
                # Its forward pass lets an image's tokens look ahead in every layer. These masks,
                # which it documents, do so only in the sliding ones.
                rows_only = torch.zeros(*ids.shape, 1)
                marks["attention_mask"] = self.model.create_masks_for_generate(
                    self.model.config, rows_only, None, None, None, **marks
                )
            output = self.model(input_ids=ids, **marks, **inputs)
            rows.append(output.logits[0, -1].log_softmax(-1))
            tokens = [*tokens, rows[-1].index_fill(0, torch.tensor(PLACEHOLDER), -1e9).argmax()]
        return torch.stack(rows)


def save_checkpoint(family, folder, text_changes=None, **vision_changes):
    model_type, text_family, changes, vision = FAMILIES[family]
    text = tiny.config_of(text_family, vocab_size=VOCABULARY, pad_token_id=5, **changes)
    text |= text_changes or {}
    if "vocab_size_per_layer_input" in text:
        text["vocab_size_per_layer_input"] = VOCABULARY
    del text["model_type"]
    config = transformers.AutoConfig.for_model(
        model_type, text_config=text, vision_config=vision | vision_changes
    )
    config.image_token_id = PLACEHOLDER
    model = transformers.AutoModelForImageTextToText.from_config(
        config, attn_implementation="eager", experts_implementation="eager", dtype=torch.float32
    ).eval()
    tiny.randomize(model)
    temper(model)
    model.save_pretrained(folder)

    if model_type.startswith("gemma4"):
        processor = transformers.Gemma4ImageProcessorPil(
            max_soft_tokens=70, patch_size=config.vision_config.patch_size
        )
        markers, image = GEMMA_MARKERS, GEMMA_MARKERS[1]
    elif model_type == "idefics3":
        processor = Idefics3ImageProcessorPil(
            size={"longest_edge": 3 * 68}, max_image_size={"longest_edge": 68}
        )
        markers, image = SMOLVLM_MARKERS, SMOLVLM_MARKERS[1]
    else:
        size = {"shortest_edge": 6 * 32**2, "longest_edge": 40 * 32**2}
        processor = transformers.Qwen2VLImageProcessorPil(size=size, patch_size=16)
        markers, image = QWEN_MARKERS, "".join(QWEN_MARKERS)
    processor.save_pretrained(folder)
    if model_type == "gemma4_unified":
        # Its own processor needs torchvision, and gives what this one does with a patch to a token.
        processor.patch_size, processor.pooling_kernel_size = 3 * processor.patch_size, 1
    tiny.save_tokenizer(folder)
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.add_special_tokens([AddedToken(text, normalized=False) for text in markers])
    tokenizer.save(str(folder / "tokenizer.json"))
    settings = json.loads((folder / "tokenizer_config.json").read_text())
    settings["chat_template"] = template_writing(image)
    (folder / "tokenizer_config.json").write_text(json.dumps(settings))
    return VisionCheckpoint(folder, model, processor)
