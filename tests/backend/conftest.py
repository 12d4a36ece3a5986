import pytest
from fastapi.testclient import TestClient

from lexpair_backend.app import create_app


@pytest.fixture
def client(small):
    with TestClient(create_app(small), base_url="http://127.0.0.1") as client:
        yield client
