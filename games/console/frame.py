"""What a campaign's pages share: its name, and a tab for each.

    add_tab("Chronicle", "chronicle", order=20)

    @console.page("campaigns/<campaign_id>/chronicle/", "chronicle")
    def chronicle(request: Visit, campaign_id: str) -> HttpResponse:
        campaign = campaigns.visible(request.user, campaign_id)
        return render(request, "games/chronicle.html", frame(request, campaign) | {...})

The template extends `games/campaign.html`, and fills the block `page`.
"""

from typing import Any

from django.urls import reverse

from characters.rules.rulesets import CREATION_RULES
from games.models import Campaign
from play.console.site import Link, Visit

_TABS: list[tuple[Link, bool]] = []


def add_tab(label: str, page: str, *, order: int, host_only: bool = False) -> None:
    _TABS.append((Link(order, label, page), host_only))
    _TABS.sort()


def game_name(ruleset: str) -> str:
    return CREATION_RULES[ruleset].name


def frame(request: Visit, campaign: Campaign) -> dict[str, Any]:
    is_host = campaign.host_id == request.user.pk
    tabs = [
        (tab.label, reverse(f"console:{tab.page}", args=[campaign.pk]))
        for tab, host_only in _TABS
        if is_host or not host_only
    ]
    return {
        "campaign": campaign,
        "game": game_name(campaign.ruleset),
        "is_host": is_host,
        "tabs": [(label, address, request.path.startswith(address)) for label, address in tabs],
    }


def table_address(campaign_id: str) -> str:
    return reverse("console:table", args=[campaign_id])
