"""Finding a model's files: in a folder, in Hugging Face's cache, or else by downloading them."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from huggingface_hub import snapshot_download
from huggingface_hub.utils.tqdm import disable_progress_bars

from nnkata.errors import KataError

_SETTINGS = ["config.json"]
_WEIGHTS = ["model*.safetensors"]
_TEXT = ["tokenizer.json", "tokenizer_config.json", "generation_config.json", "chat_template.jinja"]


def folder_of(name: str, revision: str | None, vet: Callable[[Path], object]) -> Path:
    """`vet` sees a folder with the model's settings before anything large is fetched."""
    if Path(name).expanduser().is_dir():
        return Path(name).expanduser()
    fetch: Any = partial(snapshot_download, name, revision=revision)
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)  # it asks for a login
    with suppress(OSError, ValueError):
        cached = Path(fetch(allow_patterns=_SETTINGS + _WEIGHTS + _TEXT, local_files_only=True))
        if all(any(cached.glob(group[0])) for group in (_SETTINGS, _WEIGHTS, _TEXT)):
            return cached
    try:
        with disable_progress_bars():
            vet(Path(fetch(allow_patterns=_SETTINGS)))
            size = sum(each.file_size for each in fetch(allow_patterns=_WEIGHTS, dry_run=True))
        print(f"Downloading {name}: {size / 1e6:,.0f} MB, once. Ctrl-C stops it.", flush=True)
        fetch(allow_patterns=_WEIGHTS)
        with disable_progress_bars():
            return Path(fetch(allow_patterns=_TEXT))
    except KataError:
        raise
    except Exception as error:  # the library passes on those of whichever HTTP client it uses
        reason = str(error).strip().partition("\n")[0]
        raise KataError(
            f"{name} is no folder, and could not be fetched from Hugging Face:\n{reason}"
        ) from None
