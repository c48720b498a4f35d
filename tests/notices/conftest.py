import pytest

from tests.accounts.outside import mail_server
from tests.notices.push_service import push_service


@pytest.fixture
def service(tmp_path, settings, monkeypatch):
    """The only push service that the site may send to."""
    with push_service(tmp_path) as running:
        settings.PUSH_SERVICES = [running.host]
        for name, value in running.env.items():
            monkeypatch.setenv(name, value)
        yield running


@pytest.fixture
def inbox(settings):
    with mail_server() as running:
        settings.SENDS_MAIL, settings.EMAIL_BACKEND = True, "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", running.port
        yield running
