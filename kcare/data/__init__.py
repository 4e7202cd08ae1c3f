"""Backing up, erasing and reporting on the data that is stored under KCARE_HOME."""
