"""The `models` command."""

from argparse import Namespace
from collections.abc import Callable

from kcare.cli.output import Output, Report
from kcare.cli.settings import setup_of
from kcare_core.codes import Code, ConfigError, Failure
from kcare_core.pretrained import files
from robot_agent.language.distress import Classifier, model_name
from vision_bridge.detectors.naming import load_namer


def fetch(arguments: Namespace, output: Output) -> Report:
    """Download and prepare the vision model and the model that detects distress."""
    model = setup_of(arguments).robot.vision.siglip.model
    _prepare(model, load_namer, output)
    _prepare(model_name(), Classifier, output)
    fields = {"model": model, "folder": str(files.locate(model))}
    return Report(Code.OK, f"{model} and {model_name()} are ready.", fields)


def _prepare(model: str, load: Callable[[str], object], output: Output) -> None:
    _download(model)
    output.tell(f"Preparing {model}. The first time takes about half a minute.")
    try:
        load(model)
    except ConfigError as error:
        if files.is_folder(model):
            raise
        output.tell(f"{error}\nDownloading it again.")
        _download(model, anew=True)
        load(model)


def _download(model: str, anew: bool = False) -> None:
    """Download a model.

    A wrong folder is bad input and raises ConfigError. A download that fails raises Failure.
    """
    try:
        files.fetch(model, anew)
    except ConfigError as error:
        if files.is_folder(model):
            raise
        raise Failure(Code.PERCEPTION_UNAVAILABLE, str(error)) from error
