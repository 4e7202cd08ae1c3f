"""From depth and colour to support surfaces, and to the things on them."""
