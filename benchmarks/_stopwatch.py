"""Runs the command in its arguments, and prints its seconds and peak resident bytes. It needs Unix.

A child's peak memory starts from its parent's, so the parent has to be a process as small as this one.
"""

import os
import sys
import time

silence = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
start = time.perf_counter()
_pid, status, usage = os.wait4(
    os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=silence), 0
)
print(time.perf_counter() - start, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
sys.exit(os.waitstatus_to_exitcode(status))
