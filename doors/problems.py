"""The errors that a caller can be given. Every door reports them with the same code and words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from pydantic import ValidationError
from pydantic_core import ErrorDetails

MOST_FIELD_ERRORS = 20
MOST_CHOICES_LISTED = 12
MOST_ERRORS_READ = 50_000  # pydantic gives all of them or none, at a kilobyte each.

Place = tuple[int | str, ...]


@dataclass(frozen=True, slots=True)
class FieldError:
    field: str
    message: str


class Problem(Exception):
    """`detail` says what was wrong and what to do instead. It never holds a hidden card."""

    status = 400
    code = "malformed"
    keep: Callable[[], object] | None = None
    """A write that must outlive the refusal. It runs again if the refusal rolls a transaction back."""

    def __init__(
        self,
        detail: str,
        *,
        code: str | None = None,
        rule: str | None = None,
        errors: Sequence[FieldError] = (),
        retry_after: int | None = None,
    ) -> None:
        super().__init__(detail)
        self.detail = detail
        self.code = code or self.code
        self.rule = rule
        self.errors = errors
        self.retry_after = retry_after


class Malformed(Problem):
    @classmethod
    def of(cls, invalid: ValidationError, *, tagged: bool = False, within: Place = ()) -> "Malformed":
        """`tagged` is for a body that is one of several shapes, whose tag pydantic puts before each field."""
        if (count := invalid.error_count()) > MOST_ERRORS_READ:
            return cls(f"The body has {count:,} faults. Compare it with the schema at /api/docs.")
        errors = [
            _plainly(error, (*within, *error["loc"][1 if tagged else 0 :]))
            for error in invalid.errors(include_url=False, include_input=False)[:MOST_FIELD_ERRORS]
        ]
        causes = (f"{error.field}: {error.message}" if error.field else error.message for error in errors)
        return cls("; ".join(causes)[:2000], errors=errors)


def _plainly(error: ErrorDetails, place: Place) -> FieldError:
    """pydantic speaks of tags and discriminators, and lists every move or card that there is."""
    message, context = error["msg"].removeprefix("Value error, "), error.get("ctx", {})
    if error["type"] in ("union_tag_not_found", "union_tag_invalid"):
        place = (*place, context["discriminator"].strip("'"))
        message = "Field required"
        if "tag" in context:
            given, tags = context["tag"][:60], context["expected_tags"].replace("'", "").split(", ")
            nearest = ", ".join(get_close_matches(given, tags, cutoff=0))
            message = f"{given!r} is unknown. The nearest are {nearest}"
    elif error["type"] in ("literal_error", "enum"):
        choices = context["expected"].replace("' or '", "', '").split(", ")
        if len(choices) > MOST_CHOICES_LISTED:
            some = ", ".join(choices[:: len(choices) // 3][:3])
            message = f"Input should be one of the {len(choices)} values listed at /api/docs, like {some}"
    return FieldError(".".join(map(str, place))[:200], message[:2000])


class Unauthenticated(Problem):
    status = 401
    code = "unauthenticated"


class Forbidden(Problem):
    """For something that the caller can see but may not do. What they cannot see is `Missing`."""

    status = 403
    code = "forbidden"


class Missing(Problem):
    status = 404
    code = "not_found"

    def __init__(self, what: str) -> None:
        super().__init__(f"There is no such {what}, or it is not yours to see.")


class WrongMethod(Problem):
    status = 405
    code = "method_not_allowed"


class Conflict(Problem):
    status = 409
    code = "conflict"


class Stale(Problem):
    status = 412
    code = "stale_version"


class TooLarge(Problem):
    status = 413
    code = "too_large"


class Refusal(Problem):
    """Well formed, but against a rule. `rule` is `book/section` in the rules pages."""

    status = 422

    def __init__(self, code: str, detail: str, *, rule: str, errors: Sequence[FieldError] = ()) -> None:
        super().__init__(detail, code=code, rule=rule, errors=errors)


class TooMany(Problem):
    status = 429
    code = "rate_limited"


class Unavailable(Problem):
    status = 503
    code = "unavailable"
