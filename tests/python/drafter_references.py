"""Drafts by the packages that define each drafter, in the form that `check_drafts` takes."""

import tiny
import tiny_drafters
import torch
import transformers


def states_of(model, tokens, layers):
    """Side by side. Layer 0 is the embedding."""
    states = model(torch.tensor([tokens]), output_hidden_states=True).hidden_states
    return torch.cat([states[layer] for layer in layers], -1)


def over_the_vocabulary(logits, tokens):
    whole = torch.full((len(logits), tiny_drafters.VOCABULARY), -torch.inf)
    return whole.scatter(1, tokens.expand(len(logits), -1), logits)


def covered_tokens(checkpoint):
    return checkpoint.tensors["d2t"] + torch.arange(tiny_drafters.COVERED)


def dflash(model, checkpoint, tokens):
    from dflash.model import DFlash2DraftModel, DFlashDraftModel

    own = checkpoint.config["dflash_config"]
    kind = DFlash2DraftModel if "selector_rank" in own else DFlashDraftModel
    drafter = kind(transformers.Qwen3Config(**checkpoint.config)).eval()
    tensors = checkpoint.tensors.items()
    drafter.load_state_dict({k.replace("codebook", "codebook.weight"): v for k, v in tensors})
    states = states_of(model, tokens, [layer + 1 for layer in drafter.target_layer_ids])

    def logits_of(start, draft):
        block = torch.tensor([[tokens[start]] + [drafter.mask_token_id] * len(draft)])
        hidden = drafter(
            position_ids=torch.arange(start + 1 + len(draft))[None],
            noise_embedding=model.model.embed_tokens(block) * own.get("input_embedding_scale", 1),
            target_hidden=states[:, :start],
        )[0, 1:]
        if kind is DFlashDraftModel:
            return drafter.compute_logits(hidden, model.lm_head)
        # Each position is a block of its own, which follows the token that we chose.
        before = torch.tensor([tokens[start], *draft[:-1]])
        _, candidates, chances = drafter.propose(hidden[:, None], before, model.lm_head, 1.0)
        return over_the_vocabulary(chances[:, 0].log(), candidates[:, 0])

    return logits_of


def load_speculator(kind, config, model, tensors):
    config.transformer_layer_config._attn_implementation = "eager"
    drafter = kind(config).eval()
    shared = {"embed_tokens.weight": model.model.embed_tokens.weight}
    missing, unexpected = drafter.load_state_dict(shared | tensors, strict=False)
    assert not unexpected and all(name.startswith("verifier") for name in missing)
    return drafter


def dspark(model, checkpoint, tokens):
    from speculators.models.dspark import DSparkDraftModel, DSparkSpeculatorConfig

    config = DSparkSpeculatorConfig(**checkpoint.config)
    drafter = load_speculator(DSparkDraftModel, config, model, checkpoint.tensors)
    tokens = tokens + [0] * 8
    states = states_of(model, tokens, config.aux_hidden_state_layer_ids)

    def logits_of(start, draft):
        drafter.block_size = len(draft)
        anchors = (torch.arange(len(tokens)) == start)[None]
        hidden, logits, *_ = drafter._backbone_forward(
            states,
            torch.tensor([tokens]),
            anchors,
            states[..., : tiny_drafters.WIDTH],
            torch.zeros_like(anchors, dtype=torch.long),
            max_anchors=1,
        )
        before = torch.tensor([[tokens[start], *draft[:-1]]])
        logits += drafter.markov_head.block_bias(prev_token_ids=before, hidden_states=hidden)
        return over_the_vocabulary(logits[0], covered_tokens(checkpoint))

    return logits_of


def eagle3(model, checkpoint, tokens):
    from speculators.models.eagle3 import Eagle3DraftModel, Eagle3SpeculatorConfig

    settings = checkpoint.config
    if "transformer_layer_config" not in settings:
        depth = model.config.num_hidden_layers
        settings = {
            "transformer_layer_config": settings,
            "draft_vocab_size": settings["draft_vocab_size"],
            "eagle_aux_hidden_state_layer_ids": [2, depth // 2, depth - 3],
        }
    config = Eagle3SpeculatorConfig(**settings)
    tensors = {k.replace("midlayer", "layers.0"): v for k, v in checkpoint.tensors.items()}
    drafter = load_speculator(Eagle3DraftModel, config, model, tensors)
    states = states_of(model, tokens, config.eagle_aux_hidden_state_layer_ids)
    rows = []
    drafter.lm_head.register_forward_hook(lambda _, inputs, logits: rows.append(logits[0]))

    def logits_of(start, draft):
        """Its row i has the states of token i, and at step s the embedding of token i + 1 + s."""
        rows.clear()
        following = torch.tensor([tokens[1 : start + 1] + draft])
        padded = torch.nn.functional.pad(states[:, :start], (0, 0, 0, len(draft)))
        drafter(padded, following, torch.zeros_like(following), ttt_steps=len(draft))
        return over_the_vocabulary(torch.stack(rows)[:, start - 1], covered_tokens(checkpoint))

    return logits_of


def assistant(model, _, tokens):
    options = {"output_hidden_states": True, "return_shared_kv_states": True, "use_cache": False}
    result = model(torch.tensor([tokens]), **options)

    def logits_of(start, draft):
        state, rows = result.hidden_states[-1][:, start - 1 : start], []
        for depth, token in enumerate([tokens[start], *draft[:-1]]):
            # A window is that of the token's own place in the sequence.
            firsts = {"sliding_attention": start + depth + 1 - model.config.sliding_window}
            cache = {
                kind: tuple(half[:, :, firsts.get(kind, 0) : start] for half in both)
                for kind, both in result.shared_kv_states.items()
            }
            embedding = model.get_input_embeddings()(torch.tensor([[token]]))
            step = tiny_drafters.assistant_model()(
                inputs_embeds=torch.cat([embedding, state], -1),
                position_ids=torch.tensor([[start]]),
                shared_kv_states=cache,
            )
            state = step.last_hidden_state
            rows.append(step.logits[0, 0])
        return torch.stack(rows)

    return logits_of


def deepseek(model, _, tokens):
    """No package has this one. Its layers are transformers', with the context put in their way."""
    ends = tiny_drafters.DEEPSEEK_ENDS
    stages = tiny.make_model("deepseek4", **tiny_drafters.DEEPSEEK_STAGES).model
    results = []
    hooks = [
        layer.register_forward_hook(lambda _, inputs, streams: results.append(streams.mean(2)))
        for layer in model.model.layers[1:]
    ]
    model(torch.tensor([tokens]))
    for hook in hooks:
        hook.remove()
    context = torch.cat(results, -1) @ ends["main_proj.weight"].T
    context = torch.rms_norm(context, context.shape[-1:], ends["main_norm.weight"], 1e-6)

    def logits_of(start, draft):
        def with_context(_, inputs, normed):
            return torch.cat([context[:, :start], normed[:, start:]], 1)

        hooks = [
            layer.input_layernorm.register_forward_hook(with_context) for layer in stages.layers
        ]
        block = torch.tensor([tokens[: start + 1] + [300] * (len(draft) - 1)])
        index = torch.arange(block.shape[1])
        too_old = index[:, None] - index >= model.config.sliding_window
        window = torch.zeros(too_old.shape).masked_fill(too_old, -torch.inf)[None, None]
        mask = {"sliding_attention": window}
        embeddings = model.model.embed_tokens(block)
        hidden = stages(inputs_embeds=embeddings, attention_mask=mask, use_cache=False)
        for hook in hooks:
            hook.remove()
        ranks = ends["markov_head.markov_w1.weight"][[tokens[start], *draft[:-1]]]
        bias = ranks @ ends["markov_head.markov_w2.weight"].T
        return model.lm_head(hidden.last_hidden_state[0, start:]) + bias

    return logits_of


IN_TRANSFORMERS = {"assistant": assistant, "deepseek": deepseek}
IN_OTHER_PACKAGES = {
    "dflash": dflash,
    "dflash2": dflash,
    "dspark": dspark,
    "eagle3": eagle3,
    "eagle31": eagle3,
}
