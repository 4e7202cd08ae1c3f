"""Finding a model's files, in a folder or in the Hugging Face hub's cache, and fetching them."""

from pathlib import Path

from kcare_core.codes import ConfigError

WEIGHTS, CONFIG = "model.safetensors", "config.json"
TOKENIZERS = ("tokenizer.model", "spiece.model")
"""A model has one of these."""
_FILES = [WEIGHTS, CONFIG, *TOKENIZERS]


def locate(model: str) -> Path:
    """The folder with the model's files. It never uses the network. Raises ConfigError."""
    from huggingface_hub import try_to_load_from_cache

    if _is_folder(model):
        return _complete(Path(model).expanduser(), "it is not the folder of a SigLIP model")
    if not isinstance(weights := try_to_load_from_cache(model, WEIGHTS), str):
        raise ConfigError(f"{model} is not downloaded; run `kcare models fetch`")
    return _complete(Path(weights).parent, "run `kcare models fetch`")


def fetch(model: str) -> Path:
    """Download what is missing of a model, with a progress bar. Raises ConfigError."""
    from huggingface_hub import snapshot_download

    if not _is_folder(model):
        try:
            snapshot_download(model, allow_patterns=_FILES)
        except Exception as error:  # The hub's client lets its HTTP library's errors through.
            reason = str(error).strip().partition("\n")[0] or type(error).__name__
            raise ConfigError(f"cannot download {model}: {reason}") from error
    return locate(model)


def _is_folder(model: str) -> bool:
    from huggingface_hub.utils import HFValidationError, validate_repo_id

    try:
        validate_repo_id(model)
    except HFValidationError:
        return True
    return Path(model).exists()


def _complete(folder: Path, advice: str) -> Path:
    for names in ([WEIGHTS], [CONFIG], TOKENIZERS):
        if not any((folder / name).is_file() for name in names):
            raise ConfigError(f"{folder}: there is no {' or '.join(names)}; {advice}")
    return folder
