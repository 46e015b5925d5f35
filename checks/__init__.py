"""The engine. It finds claim modules by walking a folder and names none of them."""
