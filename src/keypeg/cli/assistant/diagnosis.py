"""What `hint` and `review` say when no code fits."""

from keypeg.coach.diagnosis import Diagnosis
from keypeg.rules.messages import Message, option, sentence
from keypeg.rules.scoring import Rule


def print_diagnosis(diagnosis: Diagnosis) -> None:
    print(*_findings(diagnosis), sep="\n")
    if diagnosis.repairs:
        print("Any one of these corrections makes the game possible; the likeliest come first:")
    for repair in diagnosis.likeliest_repairs:
        print(f"  {repair}")


def diagnosis_fields(diagnosis: Diagnosis, rule: Rule) -> dict[str, object]:
    return {
        "repairs": [
            {"row": fix.row, **rule.shape.fields(fix.feedback), "remaining": fix.remaining}
            for fix in diagnosis.repairs
        ],
        "clash": diagnosis.clash,
        "other_rules": [other.rule for other in diagnosis.other_rules],
        "estimated": any(repair.estimated for repair in diagnosis.repairs),
        "text": " ".join(_findings(diagnosis)),
    }


def _findings(diagnosis: Diagnosis) -> list[Message]:
    return [
        sentence(diagnosis.verdict),
        *(sentence(way.text, f": add {way.flags}") for way in diagnosis.rereadings),
        *(
            Message(other.text, " To read them so, add ", option(rule=other.rule), ".")
            for other in diagnosis.other_rules
        ),
        *diagnosis.findings,
    ]
