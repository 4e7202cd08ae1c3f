"""A model's files, in a folder or in the Hugging Face hub's cache: fetching and reading them."""

import contextlib
import hashlib
import os
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

import numpy as np

from kcare_core.codes import ConfigError
from kcare_core.geometry import Array

WEIGHTS, CONFIG = "model.safetensors", "config.json"
TOKENIZERS = ("tokenizer.model", "spiece.model", "sentencepiece.bpe.model")
"""The possible names of a model's tokenizer file."""
ANSWER_S = 5.0
"""A hub that says nothing for this long is taken to be out of reach."""


def locate(model: str) -> Path:
    """Return the folder with a model's files, without using the network. Raises ConfigError."""
    from huggingface_hub import try_to_load_from_cache

    if is_folder(model):
        folder, advice = Path(model), "it is not the folder of a model"
        with contextlib.suppress(RuntimeError):  # An unknown user's home is no folder either.
            folder = folder.expanduser()
    elif isinstance(weights := try_to_load_from_cache(model, WEIGHTS), str):
        folder, advice = Path(weights).parent, "run `kcare models fetch`"
    else:
        raise ConfigError(f"{model} is not downloaded; run `kcare models fetch`")
    try:
        _needed([file.name for file in folder.iterdir() if file.is_file()])
    except (OSError, ValueError) as error:
        raise ConfigError(f"{folder}: {_reason(error)}; {advice}") from error
    return folder


def fetch(model: str, anew: bool = False) -> Path:
    """Download what is missing of a model, or all of it `anew`. Raises ConfigError.

    A model that is whole is left as it is, since stored embeddings fit only those weights.
    """
    from huggingface_hub import hf_hub_download, model_info

    if is_folder(model):
        return locate(model)
    if not anew:
        with contextlib.suppress(ConfigError):
            return locate(model)
    what = model
    try:
        offered = model_info(model, timeout=ANSWER_S).siblings or ()
        for name in _needed([file.rfilename for file in offered]):
            what = f"{name} of {model}"
            hf_hub_download(model, name, force_download=anew)
    except Exception as error:  # The hub's client lets its HTTP library's errors through.
        raise ConfigError(f"cannot download {what}: {_reason(error)}") from error
    return locate(model)


def is_folder(model: str) -> bool:
    """Return whether a model setting is a path, and not a name on the hub."""
    from huggingface_hub.utils import HFValidationError, validate_repo_id

    try:
        validate_repo_id(model)
    except HFValidationError:
        return True
    return os.path.lexists(model)


def read_weights(folder: Path, name: str, rows: Sequence[int] = ()) -> Array:
    """Return a tensor of a model's weights as float32, or only these `rows` of it.

    The file is opened for each read, so that its pages do not stay in memory.
    """
    from safetensors import safe_open

    with safe_open(folder / WEIGHTS, "np") as file:
        if not rows:
            return np.asarray(file.get_tensor(name), np.float32)
        table = file.get_slice(name)
        return np.vstack([table[row : row + 1] for row in rows]).astype(np.float32)


def cached(folder: Path, key: object, make: Callable[[], Array]) -> Array:
    """Return `make()`, cached beside the hub's cache for this model's weights and `key`."""
    from huggingface_hub import constants

    weights = (folder / WEIGHTS).resolve()
    named = repr((str(weights), weights.stat().st_mtime, key)).encode()
    assets = Path(constants.HF_ASSETS_CACHE) / "kcare"
    kept = assets / f"{hashlib.sha256(named).hexdigest()[:24]}.npy"
    with contextlib.suppress(OSError, ValueError, EOFError):
        return np.load(kept)
    made = make()
    with contextlib.suppress(OSError):  # A cache that cannot be written only costs time.
        assets.mkdir(parents=True, exist_ok=True)
        np.save(draft := kept.with_suffix(f".{os.getpid()}.npy"), made)
        draft.replace(kept)
    return made


def _needed(names: Collection[str]) -> list[str]:
    """Return the files among `names` that are needed, the largest last.

    Raises ValueError if one is missing.
    """
    needed = []
    for options in ([CONFIG], TOKENIZERS, [WEIGHTS]):
        if not (found := [name for name in options if name in names]):
            raise ValueError(f"there is no {' or '.join(options)}")
        needed.append(found[0])
    return needed


def _reason(error: Exception) -> str:
    from huggingface_hub.errors import RepositoryNotFoundError

    if isinstance(error, RepositoryNotFoundError):
        return "the hub has no such public model, and there is no such folder"
    reason = getattr(error, "strerror", None) or str(error)
    return reason.strip().partition("\n")[0] or type(error).__name__
