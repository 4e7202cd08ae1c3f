"""Words: the vocabularies, the site's names, spelling, and a cursor over a text."""
