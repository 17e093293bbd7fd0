"""The page that an invitation's link opens."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.api import NewUser
from accounts.models import User
from doors import calls
from games.console.frame import game_name, table_address
from games.services import invitations
from play.console import entrance
from play.console.site import console


@console.page("invitations/<code>/", "invitation", public=True)
def invitation(request: HttpRequest, code: str) -> HttpResponse:
    calls.ANONYMOUS_REQUESTS.spend(request.META.get("REMOTE_ADDR", ""))
    if request.method == "POST" and isinstance(request.user, User):
        return redirect(table_address(invitations.accept(request.user, code).pk))
    found = invitations.by_code(code)

    def sign_up(new: NewUser) -> str:
        entrance.sign_up(request, new, code)
        return table_address(found.campaign_id)

    form = entrance.sign_up_form(request)
    context = {"invitation": found, "game": game_name(found.campaign.ruleset), "form": form}
    return form.submit(sign_up, once=False) or render(
        request, "games/invitation.html", context, status=form.status
    )
