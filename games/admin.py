"""The operator sees that a campaign exists, and who is in it. Only a move changes a table."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.formats import localize

from accounts.audit import ReadOnlyAdmin
from games.models import Campaign


@admin.register(Campaign)
class CampaignAdmin(ReadOnlyAdmin):
    list_display = ("name", "ruleset", "host", "moves", "last_move", "created")
    fields = (*list_display, "events", "members")
    list_filter = ("ruleset",)
    search_fields = ("name", "host__username", "log__id__exact")
    ordering = ("-pk",)
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Campaign]:
        return Campaign.objects.select_related("log", "host").defer("log__snapshot", "log__prompt")

    @admin.display(ordering="log__version")
    def moves(self, campaign: Campaign) -> int:
        return campaign.log.version

    @admin.display(ordering="log__updated")
    def last_move(self, campaign: Campaign) -> str:
        return str(localize(campaign.log.updated))

    def events(self, campaign: Campaign) -> int:
        return campaign.log.last_event

    def members(self, campaign: Campaign) -> str:
        readers = campaign.log.readers.order_by("pk").values_list("user__username", "seat")
        return ", ".join(
            f"{name} ({'watching' if seat is None else f'seat {seat + 1}'})" for name, seat in readers
        )
