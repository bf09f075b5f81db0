"""A Llama model in Hugging Face's format, as arrays for a Decoder and a way to and from text."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
import psutil

from nnkata import files
from nnkata.errors import KataError

DEFAULT = "HuggingFaceTB/SmolLM2-135M-Instruct"
REVISION = "12fd25f77366fa6b3b4b768ec3050bf629380bac"

_LIBRARIES = ["huggingface_hub", "jinja2", "ml_dtypes", "safetensors", "tokenizers"]
# What a Decoder does, in the words of config.json. A setting that is left out means the same.
_NEEDED = {
    "model_type": "llama",
    "hidden_act": "silu",
    "attention_bias": False,
    "mlp_bias": False,
    "rope_type": "default",
    "quantization_config": None,
}
_LAYER = [
    ["input_layernorm", "post_attention_layernorm"],
    ["self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj", "self_attn.o_proj"],
    ["mlp.gate_proj", "mlp.up_proj", "mlp.down_proj"],
]


@dataclass(frozen=True)
class Model:
    arguments: tuple[Any, ...]  # those of Decoder
    context: int  # the most tokens that it can read
    ends: set[int]  # the tokens that end a reply
    tokenizer: Any
    template: Any

    def prompt(self, messages: list[dict[str, str]]) -> list[int]:
        """The conversation in the layout that the model was trained on, up to its next reply."""
        text = self.template.render(messages=messages, add_generation_prompt=True)
        text = text.encode(errors="replace").decode()  # a command line may hold stray bytes
        tokens: list[int] = self.tokenizer.encode(text, add_special_tokens=False).ids
        if not 0 < len(tokens) < self.context:
            limit = f"This model takes from 1 to {self.context - 1:,}."
            raise KataError(f"The conversation has {len(tokens):,} tokens. {limit}")
        return tokens

    def pieces(self, tokens: Iterable[int]) -> Iterator[str]:
        """Each token's text. One that ends in the middle of a character waits for the next."""
        from tokenizers.decoders import DecodeStream

        stream = DecodeStream(skip_special_tokens=True)
        return (stream.step(self.tokenizer, token) or "" for token in tokens)

    def part(self) -> "Model":
        """One layer, and the first thousand tokens."""
        table, layers, gamma, output, *rest = self.arguments
        return replace(self, arguments=(table[:1000], layers[:1], gamma, output[:, :1000], *rest))

    def as_float64(self) -> "Model":
        def widened(part: Any) -> Any:
            if isinstance(part, (list, tuple)):
                return type(part)(map(widened, part))
            return part.astype(np.float64) if isinstance(part, np.ndarray) else part

        return replace(self, arguments=widened(self.arguments))


def load(name: str) -> Model:
    if not all(map(find_spec, _LIBRARIES)):
        command = 'python -m pip install -e ".[chat]"'
        raise KataError(f"This lab needs the extra `chat`. In the course's folder, run:\n{command}")
    from jinja2 import TemplateError
    from safetensors import SafetensorError

    from labs.common import hub

    folder = hub.folder_of(name, REVISION if name == DEFAULT else None, _settings)
    settings = _settings(folder)
    try:
        tokenizer, template = _tokenizer(folder), _template(folder)
        arguments = _arguments(settings, _weights(folder))
        ends = (settings | _json(folder / "generation_config.json", {})).get("eos_token_id", [])
        context = settings["max_position_embeddings"]
    except KeyError as error:
        raise KataError(f"{name} lacks {error}, which a Llama model has.") from None
    except (SafetensorError, TemplateError, TypeError) as error:
        raise KataError(f"{name} has a damaged file: {error}") from None
    return Model(arguments, context, set(np.ravel(ends).tolist()), tokenizer, template)


def _settings(folder: Path) -> dict[str, Any]:
    """Those of a model that a Decoder can run."""
    settings = _json(folder / "config.json")
    rope = settings.get("rope_parameters") or settings.get("rope_scaling") or {}
    settings = {"model_type": None, "rope_type": rope.get("type", "default")} | settings | rope
    for key, needed in _NEEDED.items():
        if (found := settings.get(key, needed)) != needed:
            raise KataError(
                f"This model has another architecture: its {key} is {json.dumps(found)[:60]}.\n"
                f"Your Decoder runs plain Llama models, whose {key} is {json.dumps(needed)}."
            )
    return settings


def _weights(folder: Path) -> dict[str, np.ndarray]:
    import ml_dtypes  # noqa: F401  (which teaches NumPy bfloat16)
    from safetensors.numpy import load_file

    paths = sorted(folder.glob("model*.safetensors"))
    if not paths:
        raise KataError(f"{files.shown(folder)} has no model.safetensors.")
    if (size := sum(path.stat().st_size for path in paths)) > psutil.virtual_memory().total / 3:
        raise KataError(f"This model's {size / 1e9:.1f} GB are over a third of the memory here.")
    return {k: v.astype(np.float32) for path in paths for k, v in load_file(path).items()}


def _arguments(settings: dict[str, Any], weights: dict[str, np.ndarray]) -> tuple[Any, ...]:
    """PyTorch keeps a layer's weights as (outputs, inputs), so each is transposed."""
    layers = [
        tuple([weights[f"model.layers.{i}.{name}.weight"].T for name in names] for names in _LAYER)
        for i in range(settings["num_hidden_layers"])
    ]
    table = weights["model.embed_tokens.weight"]
    output = table if settings.get("tie_word_embeddings") else weights["lm_head.weight"]
    depth = settings.get("head_dim") or settings["hidden_size"] // settings["num_attention_heads"]
    base, epsilon = settings.get("rope_theta", 10000), settings.get("rms_norm_eps", 1e-6)
    return table, layers, weights["model.norm.weight"], output.T, depth, float(base), epsilon


def _tokenizer(folder: Path) -> Any:
    from tokenizers import Tokenizer

    text = files.read_text(folder / "tokenizer.json")
    try:
        return Tokenizer.from_str(text)
    except Exception as error:  # the library has no class of its own
        raise KataError(f"{files.shown(folder / 'tokenizer.json')} is damaged: {error}") from None


def _template(folder: Path) -> Any:
    """A model that has none was not taught to chat, and just carries the text on."""
    from jinja2.sandbox import ImmutableSandboxedEnvironment

    settings, own_file = _json(folder / "tokenizer_config.json", {}), folder / "chat_template.jinja"
    text = files.read_text(own_file) if own_file.is_file() else settings.get("chat_template")
    marks = {
        key: mark["content"] if isinstance(mark, dict) else mark
        for key, mark in settings.items()
        if key.endswith("_token")
    }
    jinja = ImmutableSandboxedEnvironment(trim_blocks=True, lstrip_blocks=True)
    return jinja.from_string(text or "{{ messages | join(attribute='content') }}", marks)


def _json(path: Path, otherwise: dict[str, Any] | None = None) -> dict[str, Any]:
    if otherwise is not None and not path.exists():
        return otherwise
    try:
        return dict(json.loads(files.read_text(path)))
    except (ValueError, TypeError) as error:
        raise KataError(f"{files.shown(path)} is damaged: {error}") from None
