"""The jobs. Each is a few steps: plan, fetch, validate, save."""
