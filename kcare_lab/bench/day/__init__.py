"""`kcare bench day`: whole days of a resident who changes places, in toured flats."""
