"""Work that outlasts a process: the queue, routines, goal graphs and the fleet."""
