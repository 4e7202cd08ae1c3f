"""Names, colours, quantities and atoms, as people write and read them."""
