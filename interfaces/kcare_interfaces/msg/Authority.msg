# Who commands a resource now.
string resource
string owner
# Why its commands are slowed or held, if they are.
string limit
