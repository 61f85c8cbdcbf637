"""Workers: they take runs from the queue, drive their plans, and hand the tasks to Ray actors."""
