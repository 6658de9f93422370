"""Compiled libraries raise no MemoryError, but say in their own words that memory has run out."""

SIGNS = (
    "failed to map segment",  # The loader of shared libraries
    "cannot allocate memory",  # The C library
    "bad_alloc",  # C++, and so onnxruntime
    "memory allocation",  # OpenBLAS, and Rust, and so Typst
    "malloc of size",  # x264
    "failed to allocate",  # libvpx
    "can't start new thread",  # Python, with no room for the thread's stack
)


def tells_of_no_memory(message: str) -> bool:
    return any(sign in message.lower() for sign in SIGNS)
