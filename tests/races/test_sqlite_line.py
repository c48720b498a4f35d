"""SQLite's writers wait in line, and so none is starved."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import IntegrityError, connection, transaction
from django.utils import timezone

from games.models import Pulse


def test_a_crowd_of_writers_gets_in_though_it_outlasts_the_polling(transactional_db):
    def write(number):
        if connection.vendor == "sqlite":
            connection.cursor().execute("PRAGMA busy_timeout = 200")
        pulse = {"name": str(number), "at": timezone.now()}
        try:
            Pulse.objects.create(**pulse)
            with pytest.raises(IntegrityError):
                Pulse.objects.create(**pulse)
            with pytest.raises(IntegrityError), transaction.atomic():
                Pulse.objects.create(**pulse)
            with transaction.atomic():
                Pulse.objects.filter(name=pulse["name"]).update(detail="written")
                time.sleep(0.02)
        finally:
            connection.close()

    # While this connection is open, no other's closing locks the file to tidy it.
    assert not Pulse.objects.exists()
    with ThreadPoolExecutor(20) as crowd:
        list(crowd.map(write, range(60)))
    assert Pulse.objects.filter(detail="written").count() == 60
