"""Compares a drafter's logits with those of a reference, as the engine runs it."""

import os
import subprocess

import pytest


@pytest.fixture(scope="session")
def our_drafts(build_dir, without_gpu, tmp_path_factory):
    """A prompt with its reply, and each draft: the index that it follows, its tokens, their logits.

    The prompt takes several steps, beside another reply. Its own crosses a page, and has drafts of
    several lengths, and stretches with none.
    """
    import numpy as np
    import tiny

    verdicts = {"XDG_DATA_HOME": str(tmp_path_factory.mktemp("verdicts"))}

    def run(model, *drafter, device="reference", rounding="rounded"):
        prompt = tiny.random_tokens(55)
        result = subprocess.run(
            [build_dir / "logits_driver", model, device, rounding, "--draft", *drafter],
            input=" ".join(map(str, prompt)).encode(),
            capture_output=True,
            env=os.environ | verdicts,
        )
        if result.returncode == 77:
            without_gpu(result.stderr.decode())
        assert result.returncode == 0, result.stderr.decode()
        *rows, reply = np.frombuffer(result.stdout, np.float32).reshape(-1, 2 + 320)
        rows = np.array(rows)
        drafts = []
        for start in np.unique(rows[:, 0]):
            own = rows[rows[:, 0] == start]
            drafts.append((int(start), own[:, 1].astype(int).tolist(), own[:, 2:]))
        return prompt + [int(token) for token in reply if token >= 0], drafts

    return run


@pytest.fixture(scope="session")
def check_drafts(our_drafts):
    """`reference(tokens)` gives a function from an index and a draft to that draft's logits.

    It returns how far each step moved on.
    """
    import numpy as np
    import torch

    @torch.no_grad()
    def check(reference, *files, device, **options):
        tokens, drafts = our_drafts(*files, device=device, **options)
        logits_of, errors = reference(tokens), []
        for start, draft, logits in drafts:
            for ours, theirs in zip(torch.tensor(logits), logits_of(start, draft), strict=True):
                # With keys in f16, a near tie for the last candidate's place may go either way.
                kept = (ours > -1e20, theirs.isfinite())
                assert (kept[0] != kept[1]).sum() <= (0 if device == "reference" else 2)
                ours, theirs = (row[kept[0] & kept[1]].log_softmax(0) for row in (ours, theirs))
                errors.append((ours - theirs).abs())
        assert len(errors) > 40 and max(row.median() for row in errors) <= 0.01
        if device == "reference":
            assert max(row.max() for row in errors) < 1e-3
        return np.diff([start for start, _, _ in drafts])

    return check
