"""From the words of an order to the fields of a job."""
