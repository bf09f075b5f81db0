"""Keeping NumPy's matrix products on one thread.

Those of a small network are over too soon to be worth sharing out, and on a busy computer the
threads spend their time waiting for each other.
"""

import ctypes
import os
from contextlib import suppress
from pathlib import Path

import numpy as np


def use_one_thread() -> None:
    """Tell the OpenBLAS in NumPy's wheels, unless the user has chosen. Others are left alone."""
    if "OPENBLAS_NUM_THREADS" in os.environ:  # it is read on import, so too late to set it now
        return
    package = Path(np.__file__).parent
    for folder in (package.with_name("numpy.libs"), package / ".dylibs"):
        for library in folder.glob("*openblas*"):
            with suppress(OSError, AttributeError):
                ctypes.CDLL(str(library)).scipy_openblas_set_num_threads64_(1)
