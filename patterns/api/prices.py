from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from accounts.models import User
from doors.operations import Call, operation
from doors.problems import FieldError, Refusal
from doors.shapes import Id
from patterns.rules.house_rules import PatternRules
from patterns.rules.pattern import Pattern
from patterns.rules.review import PatternReview, review
from patterns.services import libraries

RulesOf = Annotated[Id | None, Field(description="Whose house rules. If left out, the caller's own.")]


@dataclass(slots=True)
class PatternRulesView:
    version: int
    rules: PatternRules


@operation("POST", "/t13/quote", scope="read", brief=True)
def quote_pattern(user: User, body: Pattern, campaign: RulesOf = None) -> PatternReview:
    """Price a Pattern step by step. Stores nothing. If it breaks rules, the refusal lists them all."""
    quoted = review(body, libraries.rules_for(user, campaign))
    if found := quoted.problems:
        raise Refusal(
            found[0].code,
            " ".join(problem.message for problem in found[:20]),
            rule=found[0].rule.removeprefix("/rules/"),
            errors=[FieldError(problem.field, f"{problem.message} See {problem.rule}") for problem in found],
        )
    return quoted


@operation("POST", "/t13/check", scope="read", brief=True)
def check_pattern(user: User, body: Pattern, campaign: RulesOf = None) -> PatternReview:
    """List a draft's problems, each with its rule, beside its price so far. Stores nothing."""
    return review(body, libraries.rules_for(user, campaign))


@operation("GET", "/t13/house-rules")
def pattern_rules(user: User, campaign: RulesOf = None) -> PatternRulesView:
    """The house rules that price the caller's Patterns, or those shared with a campaign."""
    library = libraries.library(user, campaign)
    return PatternRulesView(library.version, library.rules)


@operation("PUT", "/t13/house-rules", versioned=True)
def set_pattern_rules(
    user: User, call: Call, body: PatternRules, campaign: RulesOf = None
) -> PatternRulesView:
    """Replace the caller's house rules, or those of a campaign that the caller hosts."""
    library = libraries.set_rules(user, campaign, body, call.expected_version)
    return PatternRulesView(library.version, body)
