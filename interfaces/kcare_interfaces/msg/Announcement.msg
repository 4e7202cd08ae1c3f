# A milestone, in the language of the request.
builtin_interfaces/Time stamp
string text
string language
# Whether it is spoken in quiet hours too.
bool urgent
# Whether it awaits an answer, which then needs no wake word.
bool asks
