"""`kcare.Robot`: the Python way in."""
