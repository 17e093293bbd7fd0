"""What a load balancer and Prometheus ask. They call a node by its own address, so no Host is checked."""

import os
from collections.abc import Callable, Iterator

from django.conf import settings
from django.db import Error
from django.db.models import Count, Min
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from doors.details import problem_response
from doors.problems import Missing
from play.models import Job, Log
from play.streams.hub import hub

Respond = Callable[[HttpRequest], HttpResponseBase]


def probes(get_response: Respond) -> Respond:
    """The first middleware."""
    answers: dict[str, Respond] = {"/healthz": _alive, "/readyz": _ready, "/metrics": _metrics}
    return lambda request: answers.get(request.path, get_response)(request)


def _alive(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"status": "ok"})


def _ready(request: HttpRequest) -> JsonResponse:
    """The broker is left out: moves go on without it."""
    if hub.closing:
        return _unready("stopping")
    try:
        Log.objects.exists()
    except Error:
        return _unready("no database")
    return JsonResponse({"status": "ok"})


def _unready(status: str) -> JsonResponse:
    return JsonResponse({"status": status}, status=503, headers={"Retry-After": "1"})


def _metrics(request: HttpRequest) -> HttpResponse:
    token = settings.METRICS_TOKEN
    if not (token and constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {token}")):
        return problem_response(Missing("page"))
    shared = "PROMETHEUS_MULTIPROC_DIR" in os.environ
    processes = MultiProcessCollector(None) if shared else REGISTRY  # type: ignore[no-untyped-call]
    return HttpResponse(generate_latest(processes) + generate_latest(_Outbox()), CONTENT_TYPE_LATEST)


class _Outbox(Collector):
    def collect(self) -> Iterator[Metric]:
        now = timezone.now()
        try:
            unfinished = Job.objects.exclude(status=Job.Status.DONE)
            counts = dict(unfinished.values_list("status").annotate(Count("pk")))
            due = Job.objects.filter(send_at__isnull=False, run_at__lt=now).aggregate(since=Min("run_at"))
        except Error:
            yield GaugeMetricFamily("trionfi_database_up", "1 if the database answers.", 0)
            return
        yield GaugeMetricFamily("trionfi_database_up", "1 if the database answers.", 1)
        jobs = GaugeMetricFamily("trionfi_jobs", "Jobs that are not done.", labels=["status"])
        for status in (Job.Status.PENDING, Job.Status.RUNNING, Job.Status.FAILED):
            jobs.add_metric([status.value], counts.get(status, 0))
        yield jobs
        delay = (now - (due["since"] or now)).total_seconds()
        yield GaugeMetricFamily("trionfi_job_delay_seconds", "How long the oldest due job has waited.", delay)
