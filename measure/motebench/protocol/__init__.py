"""What the host and the harness say to each other: a job going in, and a log coming out."""
