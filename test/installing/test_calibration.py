"""The cameras' mounts, from rendered pixels."""

import math

import numpy as np
import pytest
from PIL import PdfParser

from kcare.commissioning.calibration import Calibration
from kcare.commissioning.hand_eye import size_of
from kcare.doctor.mounts import mounts
from kcare_core.codes import Code, Failure
from kcare_core.config.measured import Correction
from support.posing import posed

OFF = {
    "head": {"xyz": [0.012, -0.014, 0.008], "rpy": [0.025, -0.015, 0.02]},
    "wrist": {"xyz": [-0.015, -0.008, 0.01], "rpy": [-0.02, 0.02, 0.02]},
}
BOARD = {"pose": [0.003, 3.7, 0], "height": 1.1, "square_mm": 100}
BUILT = {f"cameras__{name}__measured": off for name, off in OFF.items()}


def drifted(files, truth):
    async def main(rig, robot_io):
        await robot_io.skill("moveh", (0, 45))
        return {f.field for f in await mounts(rig.bus, rig.setup) if f.level != "ok"}

    return posed(main, robot=files.robot, sim_truth=truth)


def test_the_doctor_notices_mounts_that_are_off_and_calibration_mends_them(files):
    facing = files.truth((2.2, 2.6, 0), BUILT)
    assert drifted(files, facing) == {"head camera", "wrist camera"}
    truth = files.truth((1.17, 3.7, math.pi), BUILT, board=BOARD, site=str(files.site))
    found = posed(
        lambda _, robot_io: Calibration(robot_io, 0.1, print).run(),
        robot=files.robot,
        sim_truth=truth,
        mode="cautious",
    )
    assert 0 < found["residual_px"] < 0.5
    for name, camera in files.measured.cameras:
        left = size_of(np.linalg.inv(Correction(**OFF[name]).matrix()) @ camera.measured.matrix())
        assert (left[0] < 3, left[1] < 0.3) == (True, True), left
    assert drifted(files, files.truth((2.2, 2.6, 0), BUILT)) == set()


@pytest.mark.parametrize(
    ("mode", "code"), [("cautious", Code.ABSENT), ("normal", Code.PRECONDITION)]
)
def test_with_no_board_or_at_full_speed_nothing_is_stored(files, mode, code):
    with pytest.raises(Failure) as failure:
        posed(lambda _, s: Calibration(s, 0.1, print).run(), robot=files.robot, mode=mode)
    assert (failure.value.code, files.measured.cameras.head.measured) == (code, None)


def test_the_printed_board_has_its_size_and_overwrites_nothing(kcare, tmp_path):
    file = tmp_path / "board.pdf"
    assert kcare("calibrate", "--print", file, "--square", 50)[0] == 0
    with PdfParser.PdfParser(str(file)) as pdf:
        points = pdf.read_indirect(pdf.pages[0])[b"MediaBox"][2:]
    assert np.multiply(points, 25.4 / 72) == pytest.approx((260, 210), abs=0.1)
    assert kcare("calibrate", "--print", file)[0] == 2
