"""A tiny Llama model with random weights, saved as Hugging Face's transformers would save it."""

import json

import ml_dtypes
import numpy as np
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, pre_tokenizers

WORDS = ["<end>", "<user>", "<assistant>", "<unknown>", *(f"w{n}" for n in range(60))]
TEMPLATE = (
    "{% for m in messages %}<{{ m.role }}> {{ m.content }} <end> {% endfor %}"
    "{% if add_generation_prompt %}<assistant>{% endif %}"
)
SETTINGS = {
    "model_type": "llama",
    "vocab_size": len(WORDS),
    "hidden_size": 24,
    "intermediate_size": 16,
    "num_hidden_layers": 2,
    "num_attention_heads": 6,
    "num_key_value_heads": 2,
    "max_position_embeddings": 64,
    "rope_theta": 50.0,
    "rms_norm_eps": 0.01,
    "eos_token_id": 0,
    "tie_word_embeddings": False,
}
_LAYER = {
    "input_layernorm": (24,),
    "post_attention_layernorm": (24,),
    "self_attn.q_proj": (24, 24),
    "self_attn.k_proj": (8, 24),
    "self_attn.v_proj": (8, 24),
    "self_attn.o_proj": (24, 24),
    "mlp.gate_proj": (16, 24),
    "mlp.up_proj": (16, 24),
    "mlp.down_proj": (24, 16),
}


def save(folder, **changes):
    settings = SETTINGS | changes
    shapes = {"model.embed_tokens": (len(WORDS), 24), "model.norm": (24,)}
    shapes |= {f"model.layers.{i}.{name}": each for i in range(2) for name, each in _LAYER.items()}
    shapes |= {} if settings["tie_word_embeddings"] else {"lm_head": (len(WORDS), 24)}
    random = np.random.RandomState(0)  # whose numbers no release of NumPy changes
    weights = {
        f"{name}.weight": random.normal(len(shape) == 1, 0.4, shape).astype(ml_dtypes.bfloat16)
        for name, shape in shapes.items()
    }
    folder.mkdir(exist_ok=True)
    save_file(weights, folder / "model.safetensors", {"format": "pt"})
    tokenizer = Tokenizer(models.WordLevel({w: n for n, w in enumerate(WORDS)}, "<unknown>"))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    tokenizer.save(str(folder / "tokenizer.json"))
    (folder / "config.json").write_text(json.dumps(settings))
    (folder / "tokenizer_config.json").write_text(json.dumps({"chat_template": TEMPLATE}))
    return folder
