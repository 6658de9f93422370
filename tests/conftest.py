import pytest


@pytest.fixture(autouse=True)
def one_worker(monkeypatch):
    """Each worker takes longer to start than a short film to draw, and the file does not depend on their number."""
    monkeypatch.setattr("linclass.exports.export.usual_workers", lambda job: 1)
