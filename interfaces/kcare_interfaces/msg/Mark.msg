# A box around a detection, in shares of the picture's width and height.
string name
float64 left
float64 top
float64 right
float64 bottom
