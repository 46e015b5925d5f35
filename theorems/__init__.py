"""The mathematics: foundations, a library derived from them, and one folder per paper."""

import os

# In a checkout this folder is reached through a link. Its modules go by their real paths.
__path__ = [os.path.realpath(folder) for folder in __path__]
