"""Room on Python's own stack, so that a test's deep calls don't keep asking the system for memory.

CPython keeps frames in blocks of 16 kB. It maps a block at each call that crosses into one, and unmaps it at
the return, which a request through Django's middleware and templates does hundreds of times.
"""

from functools import partial


def _with_room(run):
    return run()


# A block is doubled until the frame fits, so this one gets 512 kB and leaves half to the calls beneath it.
_with_room.__code__ = _with_room.__code__.replace(co_stacksize=2**15)


def pytest_itemcollected(item):
    item.runtest = partial(_with_room, item.runtest)
