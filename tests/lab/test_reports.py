import csv
from html.parser import HTMLParser

from PIL import Image

from preyground import __version__
from preyground.lab.claims import Claim, above
from preyground.lab.job_runner import FailedJob
from preyground.lab.report.folder import write_report
from preyground.lab.report.parts import Chart, Findings, Panel, Report, Section, Series, Table
from preyground.lab.stats import UNKNOWN, Estimate

NASTY = '=<script src="x">$\\frac{ & 雪'


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.sources, self.text = set(), [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.sources += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def test_a_report_is_self_contained_and_keeps_users_text_as_text(tmp_path):
    rows = [{"name": NASTY, "gain": Estimate(-0.5, -1, 0)}, {"name": "-1.5", "gain": UNKNOWN}]
    chart = Chart(
        "dots", NASTY, [Panel(NASTY, [Series(NASTY, [Estimate(1, 0, 2), None])], [NASTY, "b"])], "x"
    )
    claim = Claim(NASTY, NASTY, NASTY, NASTY, Estimate(-2, -3, -1), above(0))
    findings = Findings([NASTY], [claim], [chart], [Table("rows", rows, NASTY)])
    report = Report(
        NASTY, NASTY, 1234, [Section("s", NASTY, {NASTY: NASTY}, findings)], [FailedJob(NASTY, NASTY)]
    )

    page = Page(write_report(report, tmp_path))

    assert "script" not in page.tags
    assert [source[:22] for source in page.sources] == ["data:image/png;base64,"]
    for words in (NASTY, "does not hold", "-3.000 to -1.000", "1234", __version__):
        assert words in page.text
    with (tmp_path / "s-rows.csv").open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [
            ["name", "gain", "gain_low", "gain_high"],
            [f"'{NASTY}", "-0.5", "-1", "0"],
            ["-1.5", "", "", ""],
        ]
    with Image.open(tmp_path / "s-dots.png") as picture:
        assert (0, 114, 178) in {colour for _, colour in picture.convert("RGB").getcolors(2**16)}


def test_a_formula_after_a_semicolon_stays_text_since_spreadsheets_may_split_there(tmp_path):
    findings = Findings(tables=[Table("rows", [{"name": "bot;=1+1", "paper": "+0.25"}])])
    write_report(Report("", "", 0, [Section("s", "", {}, findings)]), tmp_path)
    assert (tmp_path / "s-rows.csv").read_text("ascii").splitlines()[1] == "bot;'=1+1,+0.25"


def test_our_own_signs_reach_a_csv_file_in_ascii(tmp_path):
    findings = Findings([], [], [], [Table("rows", [{"test": "≤ 0.5", "range": "0 ±1"}], "")])
    write_report(Report("", "", 0, [Section("s", "", {}, findings)], []), tmp_path)
    assert (tmp_path / "s-rows.csv").read_text("ascii").splitlines()[1] == "<= 0.5,0 plus or minus 1"
