"""The gateway, workers and storage that run jobs as a service."""
