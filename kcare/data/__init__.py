"""All that is stored under KCARE_HOME: saving it, erasing it, and reporting from it."""
