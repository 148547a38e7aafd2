"""What Spanish, French, Italian and Portuguese share. Each adds its tables, its dictionary and its clitics."""
