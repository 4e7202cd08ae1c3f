"""How nodes talk: the messages, the ports that carry them, the bus and the client."""
