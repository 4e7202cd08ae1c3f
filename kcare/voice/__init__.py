"""Speech in and out, on this machine. The models need `kcare[voice]`."""
