# A fact in the site's own names, such as on(cup, table).
string predicate
string[] arguments
