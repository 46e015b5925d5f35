"""The engine. It finds claim modules by walking a folder and names none of them."""

import os

# In a checkout this folder is reached through a link. Its modules go by their real paths.
__path__ = [os.path.realpath(folder) for folder in __path__]
