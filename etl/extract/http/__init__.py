"""HTTP that is polite to the server and always comes to an end."""
