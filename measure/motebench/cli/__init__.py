"""The command line. Data goes to standard output, and progress to standard error."""
