# Those that nobody has acknowledged, oldest first.
Alert[] alerts
# Why an alert may reach nobody, if that is so.
string problem
# Whether one of today's recipients has acknowledged a test.
bool tested
