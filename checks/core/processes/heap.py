"""Spares a child most of its page faults, which otherwise cost more than its proofs.

Each z3 context fills some 17 MB, and glibc would fetch them page by page and hand them back.
"""

import ctypes
import mmap
import sys

_M_TRIM_THRESHOLD = -1
_M_MMAP_THRESHOLD = -3
_LARGEST_HEAP_BLOCK = 32 << 20
_KEPT_BYTES = 128 << 20
_RESERVED_BYTES = 30 << 20

_libc = ctypes.CDLL(None)


def reserve_heap() -> None:
    """Keep freed memory, and back the next allocations with huge pages. Only glibc is tuned."""
    if sys.platform != "linux" or not hasattr(_libc, "gnu_get_libc_version"):
        return
    _libc.mallopt(_M_TRIM_THRESHOLD, _KEPT_BYTES)
    _libc.mallopt(_M_MMAP_THRESHOLD, _LARGEST_HEAP_BLOCK)
    _libc.malloc.restype = ctypes.c_void_p
    if block := _libc.malloc(ctypes.c_size_t(_RESERVED_BYTES)):
        first_page = ctypes.c_void_p(block - block % mmap.PAGESIZE)
        _libc.madvise(first_page, ctypes.c_size_t(_RESERVED_BYTES), mmap.MADV_HUGEPAGE)
        _libc.free(ctypes.c_void_p(block))
