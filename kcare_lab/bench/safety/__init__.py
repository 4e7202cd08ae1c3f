"""`kcare bench safety`: faulty commanders and ordinary tasks, with the monitor and without."""
