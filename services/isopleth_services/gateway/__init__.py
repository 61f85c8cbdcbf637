"""The gRPC server: it checks calls, puts jobs on record, and streams events and files."""
