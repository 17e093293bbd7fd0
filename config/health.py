from django.db import Error
from django.http import HttpRequest, JsonResponse

from play.models import Log
from play.streams.hub import hub


def alive(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"status": "ok"})


def ready(request: HttpRequest) -> JsonResponse:
    """The broker is left out: moves go on without it."""
    if hub.closing:
        return JsonResponse({"status": "stopping"}, status=503)
    try:
        Log.objects.exists()
    except Error:
        return JsonResponse({"status": "no database"}, status=503)
    return JsonResponse({"status": "ok"})
