# Those that nobody has acknowledged, oldest first.
Alert[] alerts
