"""`gguf-patch`, as the gguf package sees its files."""

import random
import shutil

import gguf
import numpy as np
import pytest
from checkpoints import Gguf


def tensor_bytes(path):
    return {name: (t.tensor_type, t.data.tobytes()) for name, t in Gguf(path).tensors.items()}


@pytest.fixture
def model(tiny_gguf, tmp_path):
    return shutil.copyfile(tiny_gguf, tmp_path / "model.gguf")


def test_only_the_named_keys_change(hf2q, model, tmp_path):
    template, output = tmp_path / "t.jinja", tmp_path / "new.gguf"
    template.write_text("é {{ messages[-1].content }}", encoding="utf-8-sig")
    flags = ["--set", "general.name=a=b 模型", "--set", 'general.tags:string[]=["x", "y"]']
    flags += ["--set", "general.sampling.temp:f32=0.5", "--chat-template-file", template]
    result = hf2q("gguf-patch", model, *flags, "-o", output)
    assert "general.sampling.temp: absent -> f32 0.5" in result.stdout
    assert Gguf(output).keys == Gguf(model).keys | {
        "general.name": "a=b 模型",
        "general.tags": ["x", "y"],
        "general.sampling.temp": 0.5,
        "tokenizer.chat_template": "é {{ messages[-1].content }}",
    }
    assert tensor_bytes(output) == tensor_bytes(model)
    assert "--force" in hf2q("gguf-patch", model, *flags, "-o", output, code=2).stderr


def test_a_change_and_its_undoing_give_the_same_file(hf2q, model):
    before, name = model.read_bytes(), Gguf(model).keys["general.name"]
    model.chmod(0o600)
    hf2q("gguf-patch", model, "--set", "general.name=" + "x" * 99, "--dry-run", "--in-place")
    assert model.read_bytes() == before
    hf2q("gguf-patch", model, "--set", "general.name=" + "x" * 99, "--in-place")
    assert model.read_bytes() != before
    hf2q("gguf-patch", model, "--set", f"general.name={name}", "--in-place")
    assert model.read_bytes() == before
    assert model.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("name", ["u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64"])
def test_an_integer_type_holds_its_range_and_no_more(hf2q, model, name):
    dtype = {"u": "uint", "i": "int"}[name[0]] + name[1:]
    limits = np.iinfo(dtype)
    values = [limits.min, random.Random(0).randint(limits.min, limits.max), limits.max]
    hf2q("gguf-patch", model, "--in-place", "--set", f"x:{name}[]={values}")
    field = gguf.GGUFReader(model).fields["x"]
    assert (field.contents(), field.types[1].name) == (values, dtype.upper())
    for value in (limits.min - 1, limits.max + 1, 0.5):
        result = hf2q("gguf-patch", model, "--in-place", "--set", f"x=[{value}]", code=2)
        assert f"x is of type {name}[]" in result.stderr


def test_named_templates_go_with_the_old_one(hf2q, model, tmp_path):
    hf2q("gguf-patch", model, "--in-place", "--set", "tokenizer.chat_template.tool_use:string=old")
    (tmp_path / "t.jinja").write_text("{{ messages[-1].content }}")
    hf2q("gguf-patch", model, "--in-place", "--chat-template-file", tmp_path / "t.jinja")
    assert [key for key in Gguf(model).keys if "template" in key] == ["tokenizer.chat_template"]


def test_a_split_file_keeps_its_parts(hf2q, tiny_checkpoint, tmp_path):
    hf2q("convert", tiny_checkpoint, "--split-size", "40KB", "-o", tmp_path / "a.gguf")
    parts = sorted(tmp_path.glob("a-*.gguf"))
    hf2q("gguf-patch", parts[-1], "--set", "general.name=one", "--in-place")
    assert Gguf(parts[0]).keys["general.name"] == "one"
    hf2q("gguf-patch", parts[0], "--set", "general.name=two", "-o", tmp_path / "b.gguf")
    copies = sorted(tmp_path.glob("b-*.gguf"))
    assert len(parts) > 1
    assert [tensor_bytes(part) for part in copies] == [tensor_bytes(part) for part in parts]
    assert "two" in hf2q("info", copies[0]).stdout


@pytest.mark.parametrize(
    ("assignment", "code", "words"),
    [
        ("general.nmae=x", 2, "did you mean general.name?"),
        ("general.name", 2, "KEY=VALUE"),
        ("x:float=1", 2, "f32"),
        ("x:f32=1e39", 2, "cannot hold"),
        ("x:bool=1", 2, "cannot hold"),
        ("general.alignment:u32=64", 2, "layout"),
        ("general.architecture=other", 3, "would no longer load"),
        ("tokenizer.chat_template=x", 2, "--chat-template-file"),
    ],
)
def test_a_bad_change_is_refused_and_nothing_is_lost(hf2q, model, assignment, code, words):
    before = model.read_bytes()
    assert words in hf2q("gguf-patch", model, "--in-place", "--set", assignment, code=code).stderr
    assert model.read_bytes() == before
    assert list(model.parent.iterdir()) == [model]


def test_a_link_is_not_patched_in_place(hf2q, model, tmp_path):
    link = tmp_path / "link.gguf"
    link.symlink_to(model)
    result = hf2q("gguf-patch", link, "--in-place", "--set", "general.name=x", code=2)
    assert "is a link" in result.stderr
    result = hf2q("gguf-patch", link, "-o", link, "--force", "--set", "general.name=x", code=2)
    assert "is a link" in result.stderr
