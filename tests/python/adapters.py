"""Random LoRA adapters, made by PEFT, and the same as llama.cpp stores them."""

import json

import gguf
import numpy as np
import peft
import tiny
import torch


def save_adapter(folder, model, seed=0, save_embedding_layers=False, **options):
    """`model` is a family's name, or a model, which is changed. Returns PEFT's model."""
    base = tiny.make_model(model) if isinstance(model, str) else model
    model = peft.get_peft_model(base, peft.LoraConfig(**{"r": 9, "lora_alpha": 18} | options))
    generator = torch.Generator().manual_seed(seed)
    with torch.no_grad():
        for parameter in model.parameters():
            if parameter.requires_grad:
                parameter.copy_(torch.randn(parameter.shape, generator=generator) / 30)
    model.save_pretrained(folder, save_embedding_layers=save_embedding_layers)
    return model.eval()


def change_config(folder, **changes):
    path = folder / "adapter_config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def gguf_factors(model):
    """The tensors of a Llama's adapter, under the gguf package's names."""
    config = model.config
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config.num_hidden_layers)
    heads = {"q_proj": config.num_attention_heads, "k_proj": config.num_key_value_heads}
    tensors = {}
    for key, tensor in peft.get_peft_model_state_dict(model, save_embedding_layers=False).items():
        module, part = key.removeprefix("base_model.model.").split(".lora_")
        is_a = "A" in part
        values = tensor.numpy()
        if part == "embedding_A":
            values = values.T
        elif not is_a and (count := heads.get(module.rpartition(".")[2])):
            values = (
                values.reshape(count, 2, -1, values.shape[1]).swapaxes(1, 2).reshape(values.shape)
            )
        tensors[f"{names.get_name(module)}.weight.lora_{'a' if is_a else 'b'}"] = values
    return tensors


def write_gguf_adapter(path, tensors, alpha=18.0, architecture="llama", dtype=np.float32, keys=()):
    writer = gguf.GGUFWriter(path, architecture)
    writer.add_type(gguf.GGUFType.ADAPTER)
    writer.add_string(gguf.Keys.Adapter.TYPE, "lora")
    writer.add_float32(gguf.Keys.Adapter.LORA_ALPHA, alpha)
    for key, value in dict(keys).items():
        writer.add_key_value(key, value, gguf.GGUFValueType.get_type(value))
    for name, values in tensors.items():
        writer.add_tensor(name, np.ascontiguousarray(values, dtype))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return path
