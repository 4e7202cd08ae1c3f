"""Why a robot does not work. It only listens and asks."""
