"""`models`."""

from argparse import Namespace

from kcare.cli.output import Output, Report
from kcare.cli.settings import setup_of
from kcare_core.codes import Code


def fetch(arguments: Namespace, output: Output) -> Report:
    from vision_bridge.detectors.naming import load_namer
    from vision_bridge.detectors.siglip import files

    model = setup_of(arguments).robot.vision.siglip.model
    folder = files.fetch(model)
    output.tell(f"Preparing {model}. The first time takes about half a minute.")
    load_namer(model)
    return Report(Code.OK, f"{model} is ready.", {"model": model, "folder": str(folder)})
