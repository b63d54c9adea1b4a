"""Embedding models and cross-encoders: tiny ones saved by sentence-transformers, and real ones."""

import json
import string
from pathlib import Path

import tiny
import transformers
from huggingface_hub import snapshot_download

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
E5 = "intfloat/e5-small-v2"
CROSS_ENCODER = "cross-encoder/ms-marco-MiniLM-L6-v2"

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
    transformers.BertTokenizer(vocab=vocabulary).save_pretrained(folder)
    return folder


def save_decoder(folder):
    """A Qwen3 with no head, whose post-processor appends EOS."""
    from tokenizers import Tokenizer, processors

    tiny.make_model("qwen3").model.save_pretrained(folder)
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
