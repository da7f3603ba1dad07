"""Ways of running an image. Each is just a source of lines."""
