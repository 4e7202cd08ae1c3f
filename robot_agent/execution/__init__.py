"""The execution of one request: its loop, its steps, its programs and its questions."""
