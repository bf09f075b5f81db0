"""The chat lab, on a tiny random model, and on the real one where it can be had."""

import json
import re
import sys

import pytest

import llamas
from driving import Folder
from labelled import replace_solutions
from references import ROOT

REAL, REVISION = re.findall(
    r'(?m)^(?:DEFAULT|REVISION) = "(.+)"', (ROOT / "labs/common/llama.py").read_text()
)
SKY = "Why is the sky blue?"
QUESTIONS = ["w1 w2 w3", "w7"]
# What transformers replies, as the last two tests show; by whether the weights are tied.
REPLIES = {
    False: [
        "w10 w35 w35 w35 w19 w35 w39 w28 w24 w40 w16 w55",
        "w47 w35 w9 w4 w20 w47 w16 w26 w28 w24 w39 w39",
    ],
    True: [
        "w48 w48 w48 w19 w17 w23 w23 w54 w43 <user> w3 w19",
        "w58 w55 w20 w11 w52 w3 <user> w8 w7 w3 w3 <user>",
    ],
}
OF_THE_SKY = (
    "The sky is blue because of a process called Rayleigh scattering. This is the scattering of "
    "light by tiny particles in the atmosphere, specifically nitrogen and oxygen"
)


@pytest.fixture
def course(tmp_path, no_tensorflow):
    course = Folder.course(tmp_path / "course", ["decoder_step", "sampling"], labs=True)
    course.environment = {"PYTHONPATH": str(no_tensorflow), "HF_HUB_OFFLINE": "1"}
    return course


def chat(course, *options, typed=""):
    return course.kata("lab", "chat", "--solutions", "--model", "tiny", *options, typed=typed)


def replies(run):
    return re.findall(r"(?m)^Model: (.*)", run.text)


@pytest.mark.parametrize("tied", REPLIES)
def test_a_conversation_goes_on_from_its_cache(course, tied):
    llamas.save(course / "tiny", tie_word_embeddings=tied)
    run = chat(course, "--tokens", 12, typed="\n".join(QUESTIONS))
    assert (run.code, replies(run)) == (0, REPLIES[tied])
    assert "float64" not in run


def test_a_reply_stops_at_an_end_token_and_at_the_end_of_the_context(course):
    llamas.save(course / "tiny", eos_token_id=[0, llamas.WORDS.index("w19")])
    assert chat(course, "--prompt", QUESTIONS[0]).text.startswith("w10 w35 w35 w35\n")
    llamas.save(course / "tiny", max_position_embeddings=8)
    assert chat(course, "--prompt", QUESTIONS[0]).text.startswith("w10 w35 w35\n")
    assert "has 11 tokens. This model takes from 1 to 7" in chat(course, "--prompt", "w1 " * 8)


def test_a_high_temperature_leaves_the_likeliest_reply(course):
    llamas.save(course / "tiny")
    run = chat(course, "--tokens", 12, "--temperature", 10, "--prompt", QUESTIONS[0])
    assert run.code == 0
    assert REPLIES[False][0] not in run


@pytest.mark.parametrize("which", [0, 1])
def test_other_right_answers_give_the_same_tokens(course, which):
    llamas.save(course / "tiny")
    replace_solutions(course / "solutions", which)
    assert replies(chat(course, "--tokens", 12, typed="\n".join(QUESTIONS))) == REPLIES[False]


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("config.json", {"model_type": "gpt2"}, 'another architecture: its model_type is "gpt2"'),
        ("config.json", {"rope_scaling": {"rope_type": "llama3"}}, 'its rope_type is "llama3"'),
        ("config.json", {"num_hidden_layers": 3}, "lacks 'model.layers.2.input_layernorm.weight'"),
        ("config.json", "{", "config.json is damaged"),
        ("tokenizer.json", "{", "tokenizer.json is damaged"),
        ("model.safetensors", "cut short", "has a damaged file"),
        ("model.safetensors", None, "has no model.safetensors"),
    ],
)
@pytest.mark.slow
def test_a_model_that_cannot_run_is_refused_with_the_reason(course, file, content, message):
    path = llamas.save(course / "tiny") / file
    text = json.dumps(llamas.SETTINGS | content) if isinstance(content, dict) else content
    path.write_text(text) if text else path.unlink()
    run = chat(course, "--prompt", "w1")
    assert (run.code, message in run, "Traceback" in run) == (1, True, False), run


def test_it_says_what_is_missing(course):
    assert "tiny is no folder, and could not be fetched" in chat(course)
    hidden = "import sys; sys.modules['tokenizers'] = None; import nnkata.cli as c; c.main()"
    run = course.run(sys.executable, "-c", hidden, "lab", "chat", "--solutions")
    assert "This lab needs the extra `chat`" in run


@pytest.mark.slow
def test_the_real_model_explains_the_sky_even_in_float64(course):
    del course.environment["HF_HUB_OFFLINE"]
    command = ["lab", "chat", "--solutions", "--prompt", SKY, "--tokens", 30]
    run = course.kata(*command)
    if "could not be fetched" in run:
        pytest.skip("the model cannot be downloaded here")
    assert f"{OF_THE_SKY} (30 tokens" in run
    assert "float64" not in run
    course.edit("solutions/rotary_positions.py", "turned.astype(x.dtype)", "turned")
    course.edit("solutions/embedding.py", "table[indices]", "np.eye(len(table))[indices] @ table")
    run = course.kata(*command)
    assert f"{OF_THE_SKY} (30 tokens" in run
    assert "Your code turns float32 into float64" in run


def by_transformers(name, questions, count, **options):
    """To run these, install torch and transformers, which are too large for the extra `dev`."""
    transformers = pytest.importorskip("transformers")
    model = transformers.AutoModelForCausalLM.from_pretrained(name, dtype="float32", **options)
    tokenizer = transformers.PreTrainedTokenizerFast.from_pretrained(name, **options)
    messages = []
    for question in questions:
        messages.append({"role": "user", "content": question})
        prompt = tokenizer.apply_chat_template(
            messages, add_generation_prompt=True, return_tensors="pt", return_dict=True
        )
        [tokens] = model.generate(**prompt, max_new_tokens=count, do_sample=False)
        messages.append({"role": "assistant", "content": tokenizer.decode(tokens[-count:])})
    return [message["content"] for message in messages[1::2]]


@pytest.mark.parametrize("tied", REPLIES)
def test_transformers_agrees_on_the_tiny_model(tmp_path, tied):
    folder = llamas.save(tmp_path, tie_word_embeddings=tied)
    assert by_transformers(folder, QUESTIONS, 12) == REPLIES[tied]


def test_transformers_agrees_on_the_real_model():
    assert by_transformers(REAL, [SKY], 30, revision=REVISION) == [OF_THE_SKY]
