"""What tests share: rigs, stand-ins and builders."""
