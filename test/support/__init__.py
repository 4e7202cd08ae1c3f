"""The rigs, stand-ins and builders that tests share."""
