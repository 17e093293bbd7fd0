import psycopg
import pytest
from django.db import InternalError, OperationalError, connection

from play.models import Job
from play.streams.hub import hub

pytestmark = pytest.mark.django_db


def database_is_away(*_):
    raise OperationalError


def test_readiness_tells_the_truth(client, monkeypatch):
    assert client.get("/readyz", HTTP_HOST="10.0.0.5").status_code == 200
    with connection.execute_wrapper(database_is_away):
        assert (client.get("/healthz").status_code, client.get("/readyz").status_code) == (200, 503)
    monkeypatch.setattr(hub, "closing", True)
    assert client.get("/readyz").json() == {"status": "stopping"}


def test_with_the_database_away_a_page_says_to_come_back(admin_client):
    with connection.execute_wrapper(database_is_away):
        replies = [admin_client.get(path) for path in ("/admin/", "/console/", "/api/v1/me")]
    assert {(reply.status_code, reply.headers.get("Retry-After")) for reply in replies} == {(503, "1")}


def test_a_session_cut_off_as_it_commits_is_an_outage(caller):
    def cut_off(*_):
        raise InternalError from psycopg.InternalError("received 2 results from command 'COMMIT'")

    with connection.execute_wrapper(cut_off):
        assert caller.refused("GET", "/me") == (503, "unavailable")


def test_metrics_need_their_own_token(client, settings):
    assert client.get("/metrics", HTTP_AUTHORIZATION="Bearer ").status_code == 404
    settings.METRICS_TOKEN = "right"
    assert client.get("/metrics", HTTP_AUTHORIZATION="Bearer wrong").status_code == 404
    Job.objects.create(kind="any", status="failed", send_at=None)
    metrics = client.get("/metrics", HTTP_AUTHORIZATION="Bearer right").text
    assert 'trionfi_jobs{status="failed"} 1.0' in metrics


def test_the_operator_retries_a_job_without_seeing_its_arguments(admin_client):
    job = Job.objects.create(kind="any", status="failed", send_at=None, arguments={"card": "cups-7"})
    page = admin_client.get(f"/admin/play/job/{job.pk}/change/")
    assert (page.status_code, "cups-7" in page.text) == (200, False)
    admin_client.post("/admin/play/job/", {"action": "retry", "_selected_action": [job.pk]})
    assert Job.objects.get().status == "pending"
