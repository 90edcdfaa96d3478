"""Windows has no process group to kill. Its counterpart is a job, which a handle keeps alive."""

import ctypes
import sys
from collections.abc import Callable

_EXTENDED_LIMIT_INFORMATION = 9
_KILL_ON_JOB_CLOSE = 0x2000
_SET_QUOTA_AND_TERMINATE = 0x0101

if sys.platform == "win32":
    _system = ctypes.WinDLL("kernel32")
    _system.CreateJobObjectW.restype = _system.OpenProcess.restype = ctypes.c_void_p
else:
    _system: ctypes.CDLL  # so that the module can be checked on any system


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are used."""

    _fields_ = (
        ("time_limits", ctypes.c_int64 * 2),
        ("flags", ctypes.c_uint32),
        ("working_set", ctypes.c_size_t * 2),
        ("process_limit", ctypes.c_uint32),
        ("affinity", ctypes.c_size_t),
        ("classes", ctypes.c_uint32 * 2),
        ("io_counters", ctypes.c_uint64 * 6),
        ("memory", ctypes.c_size_t * 4),
    )


def enclose(pid: int) -> Callable[[], object]:
    """Returns what kills the process and all that it starts from now on. So does our own end."""
    job = ctypes.c_void_p(_system.CreateJobObjectW(None, None))
    limits = _Limits(flags=_KILL_ON_JOB_CLOSE)
    _system.SetInformationJobObject(
        job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
    )
    process = ctypes.c_void_p(_system.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, pid))
    _system.AssignProcessToJobObject(job, process)
    _system.CloseHandle(process)
    return lambda: _system.CloseHandle(job)
