"""What is on screen, as plain data: marks, plots made of marks, and the plots that topics share."""
