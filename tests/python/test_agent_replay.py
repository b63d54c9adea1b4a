"""Agents' prompts come from the caches, after a restart too, with each family's real template."""

import agent_replay
import pytest
from servers import Server
from tiny import save_checkpoint

TEMPLATES = {
    "llama": "meta-llama-Llama-3.1-8B-Instruct",
    "gemma4": "google-gemma-4-31B-it",
    "qwen35": "Qwen3.5-4B",
    "deepseek4": "deepseek-ai-DeepSeek-V4-Flash-0731",
}


@pytest.mark.full
@pytest.mark.parametrize("family", TEMPLATES)
def test_every_later_turn_reuses_its_unchanged_prefix(hf2q, serve, shared_data, tmp_path, family):
    replay = agent_replay.Replay()
    model = tmp_path / "model.gguf"
    save_checkpoint(family, tmp_path / "checkpoint", max_position_embeddings=8192)
    hf2q("convert", tmp_path / "checkpoint", "--quant", "q8_0", "-o", model)
    template = shared_data / "chat-templates" / f"{TEMPLATES[family]}.jinja"
    flags = ["--max-slots", replay.slots, "--chat-template-file", template]
    flags += ["--kv-persist", tmp_path / "cache"]
    server = serve(model, *flags)

    agents, result = agent_replay.run_agents(Server(server.port), replay)
    assert result["least_share_reused"] >= 0.99
    # The system prompt once, and then no more than each turn's file, reply and markup.
    each_turn = replay.turn_tokens + 160
    assert (
        result["computed_tokens"] < replay.system_tokens + replay.agents * replay.turns * each_turn
    )

    server.process.terminate()
    server.process.wait(60)
    restarted = Server(serve(model, *flags).port)
    assert agent_replay.least_share_reused(agent_replay.take_turns_alone(restarted, agents)) >= 0.99
