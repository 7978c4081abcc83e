"""HTTP with a rate limit, retries, timeouts and a limit on the size of a reply."""
