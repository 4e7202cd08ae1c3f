"""The bundled navigator, which serves `navigate_to_pose` where there is no Nav2."""
