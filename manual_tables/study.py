"""Prints how often the shipped study's report finds an effect in made-up answers, for docs/study.md."""

from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Final

from preyground.lab.study.analysis import analyse
from preyground.lab.study.dry_run import made_up_answer
from preyground.lab.study.power import participants_needed, tested_questions
from preyground.match.study.design import SHIPPED, StudyDesign, read_study
from preyground.match.study.folder import StudyFolder
from preyground.match.study.participant import Prompt
from preyground.match.study.questions import When
from preyground.store.tables import Row, write_table

EFFECT: Final = 0.5
STUDIES: Final = 400


def report(study: StudyDesign, numbers: range, effect: float, folder: Path) -> dict[str, Any]:
    """The effect is planted in the first question that is tested, and in no other."""
    tables: dict[str, list[Row]] = defaultdict(list)
    for number in numbers:
        (pair,) = study.order_for(number)
        for index, question in enumerate(tested_questions(study)):
            for condition in pair if question.when is When.CONDITION else [""]:
                prompt = Prompt(question, "1", pair, condition)
                answer = made_up_answer(study, number, prompt, effect * (index == 0))
                table, cells = prompt.place()
                tables[table.file].append({"participant": f"P{number}", **cells, "answer": answer})
    for name, rows in tables.items():
        write_table(folder / name, rows)
    return analyse(study, StudyFolder(folder))


def main() -> None:
    study = read_study(SHIPPED)
    count = participants_needed(study, (EFFECT,))[0]["participants"]
    print(f"{STUDIES} studies of {count} participants")
    print("| Effect on the first scale | It is found | Its p is under 0.05 unadjusted | Anything is found |")
    for effect in (0.0, EFFECT):
        found = unadjusted = anything = 0
        with TemporaryDirectory() as folder:
            for first in range(0, STUDIES * count, count):
                result = report(study, range(first, first + count), effect, Path(folder))
                scale, *_ = rows = [*result["differences"], *result["preferences"]]
                found += bool(scale["higher"])
                unadjusted += scale["p_value"] < 0.05
                anything += any(row.get("higher") or row.get("preferred") for row in rows)
        print(f"| {effect} | {found / STUDIES:.1%} | {unadjusted / STUDIES:.1%} | {anything / STUDIES:.1%} |")


if __name__ == "__main__":
    main()
