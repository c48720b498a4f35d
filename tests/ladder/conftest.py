from tests.nights.conftest import time  # noqa: F401
