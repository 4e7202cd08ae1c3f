"""`kcare bench care`: calls for help and doses of medicine under stops, kills and wrong clocks."""
