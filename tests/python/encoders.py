"""Embedding models and cross-encoders: tiny ones saved by sentence-transformers, and real ones."""

import json
import string
from pathlib import Path

import tiny
import torch
import transformers
from huggingface_hub import snapshot_download

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
E5 = "intfloat/e5-small-v2"
CROSS_ENCODER = "cross-encoder/ms-marco-MiniLM-L6-v2"
MPNET = "sentence-transformers/all-mpnet-base-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
XLM_R = "FacebookAI/xlm-roberta-base"
MODERN_BERT = "answerdotai/ModernBERT-base"

TEXTS = [
    "red kite",
    "pear",
    "Le garçon a déjà mangé sa crème brûlée à l'hôtel. Ångström, ÜBER naïve São Paulo!",
    "東京は日本の首都です。北京是中国的首都。서울은 한국의 수도입니다.",
    "Mixed 中文 and English, with emoji 🙂,\ttabs and\nlines; unaffable e-mail: a@b.co",
    "A title [SEP] and its abstract",
    " ".join(["The committee met on Tuesday and postponed the vote until spring."] * 9),
]

SIZES = {"vocab_size": 128, "hidden_size": 64, "intermediate_size": 96, "num_hidden_layers": 2}
SIZES |= {"num_attention_heads": 2, "max_position_embeddings": 1024}


def published(repo):
    return Path(snapshot_download(repo, allow_patterns=["*.json", "model.safetensors"]))


def save_encoder(folder, model_type="bert", auto=transformers.AutoModel, **changes):
    """A checkpoint as transformers saves it, whose words are spelt letter by letter."""
    model = auto.from_config(transformers.AutoConfig.for_model(model_type, **SIZES | changes))
    tiny.randomize(model)
    for name, weight in model.named_parameters():
        if "LayerNorm.weight" in name:
            weight.data += 1
    model.save_pretrained(folder)
    letters = string.ascii_lowercase
    if model_type == "xlm-roberta":
        pieces = ["<s>", "<pad>", "</s>", "<unk>", "▁", "▁the", *string.ascii_letters, "<mask>"]
        transformers.XLMRobertaTokenizer(vocab=[(piece, -1.0) for piece in pieces]).save_pretrained(
            folder
        )
        return folder
    tokens = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        *letters,
        *string.punctuation,
        *"中文京",
    ]
    tokens += [f"##{letter}" for letter in letters] + ["the", "##ed"]
    vocabulary = {token: index for index, token in enumerate(tokens)}
    if model_type == "mpnet":  # the model takes token 1 for padding
        vocabulary |= {"[UNK]": 0, "[PAD]": 1}
    transformers.BertTokenizer(vocab=vocabulary).save_pretrained(folder)
    return folder


def save_decoder(folder, family="qwen3", **changes):
    """A decoder with no head, whose post-processor appends EOS."""
    from tokenizers import Tokenizer, processors

    tiny.make_model(family, **changes).model.save_pretrained(folder)
    tiny.save_tokenizer(folder)
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    end = "<|endoftext|>"
    tokenizer.post_processor = processors.TemplateProcessing(
        single=f"$A {end}", special_tokens=[(end, tokenizer.token_to_id(end))]
    )
    tokenizer.save(str(folder / "tokenizer.json"))
    settings = {"eos_token": end, "pad_token": end, "tokenizer_class": "PreTrainedTokenizerFast"}
    (folder / "tokenizer_config.json").write_text(json.dumps(settings))
    return folder


PAIR_TEMPLATE = (
    "<|im_start|>system\nSay yes or no.<|im_end|>\n<|im_start|>user\n"
    "{% for m in messages %}<{{ m.role }}>: t{{ m.content }}\n{% endfor %}<|im_end|>\n"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)


def save_judge(folder, **changes):
    """A Qwen3 that reranks by the logits of two answers, as sentence-transformers saves it."""
    from sentence_transformers import CrossEncoder
    from sentence_transformers.cross_encoder.modules import LogitScore, Transformer

    tiny.save_checkpoint("qwen3", folder, **changes)
    settings = {"pad_token": "<|endoftext|>", "tokenizer_class": "PreTrainedTokenizerFast"}
    edit_json(
        folder / "tokenizer_config.json", lambda c: c.update(settings, chat_template=PAIR_TEMPLATE)
    )
    options = {"processing_kwargs": {"chat_template": {"add_generation_prompt": True}}}
    first = Transformer(str(folder), transformer_task="text-generation", **options)
    model = CrossEncoder(
        modules=[first, LogitScore(88, 77)],
        device="cpu",
        activation_fn=torch.nn.Identity(),
        prompts={"query": "Be fair."},
        default_prompt_name="query",
    )
    model.save(str(folder), create_model_card=False)
    return model


def save_modules(folder, pooling, after=lambda width: [], **options):
    """Puts sentence-transformers' modules around the checkpoint in `folder`, and returns them."""
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import Pooling, Transformer

    first = Transformer(str(folder))
    width = first.get_embedding_dimension()
    modules = [first, Pooling(width, pooling), *after(width)]
    model = SentenceTransformer(modules=modules, device="cpu", **options)
    model.save(str(folder), create_model_card=False)
    return model


def edit_json(path, change):
    document = json.loads(path.read_text())
    change(document)
    path.write_text(json.dumps(document))
