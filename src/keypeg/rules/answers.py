"""OLD NAMES of what `Rule` and `Shape` now do."""

from typing import Any

from keypeg.rules.feedback import Feedback
from keypeg.rules.scoring import Rule
from keypeg.rules.shapes import AnswerLike as AnswerLike


def as_feedback(answer: AnswerLike, rule: Rule, pegs: int) -> Feedback:
    return rule.answer(answer, pegs)


def answer_words(feedback: Feedback, rule: Rule) -> str:
    return str(rule.shape.words(feedback))


def answer_fields(feedback: Feedback, rule: Rule) -> dict[str, Any]:
    return rule.shape.fields(feedback)
