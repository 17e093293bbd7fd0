from accounts.models import User
from doors.operations import operation
from doors.shapes import Id
from games.archive.writing import check_may_export
from games.services.table import TABLE
from play.exports import services
from play.exports.services import ExportView, NewExport


@operation("POST", "/campaigns/{campaign}/exports", scope="play", status=201)
def export_campaign(user: User, campaign: Id, body: NewExport) -> ExportView:
    """Ask for the campaign as a book, or as an archive. Follow it at `/exports/{id}`."""
    if body.format == "json":
        check_may_export(user, campaign)
    return services.start(user, TABLE.name, campaign, body.format)
