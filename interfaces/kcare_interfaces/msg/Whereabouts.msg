# Where someone has said that a person is.
float64 stamp
string person
# A room, a bed or a seat of the site.
string place
