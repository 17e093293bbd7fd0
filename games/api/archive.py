from dataclasses import dataclass

from accounts.models import User
from doors.operations import operation
from games.api.campaigns import CampaignSummary, campaign
from games.api.invitations import OpenInvitation, open_invitations
from games.archive import reading
from games.archive.format import CampaignArchive


@dataclass(slots=True)
class ImportedCampaign(CampaignSummary):
    invitations: list[OpenInvitation]
    """One for each seat that waits for its player."""


@operation("POST", "/campaigns/import", status=201)
def import_campaign(user: User, body: CampaignArchive) -> ImportedCampaign:
    """Make a new campaign from a `json` export. The caller is its host, in the exporter's seat."""
    summary = campaign(user, reading.import_campaign(user, body).pk)
    shared = {name: getattr(summary, name) for name in summary.__dataclass_fields__}
    return ImportedCampaign(**shared, invitations=open_invitations(user, summary.id).results[::-1])
