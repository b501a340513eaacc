"""init, demo, and which file a command uses."""

import json
import shlex

from click.testing import CliRunner

from keelbook.cli import cli
from tests.keelbook.running import complaint, document, printed, process, run


def test_init_makes_one_file_and_takes_no_entry_number(tmp_path):
    assert printed("init") == ""
    assert [path.name for path in tmp_path.iterdir()] == ["campaign.keelbook"]
    assert document("log") == []
    assert document("turn")[0]["entry"] == 1


def test_init_never_overwrites(tortuga):
    assert "already exists" in complaint("init", tortuga.path)


def test_init_in_a_missing_folder_creates_nothing(tmp_path):
    result = run("-f nowhere/club.keelbook init")
    assert result.exit_code == 1 and "cannot be created" in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_demo_shows_the_same_file_on_a_second_run(tmp_path):
    first = printed("demo")
    stored = (tmp_path / "demo.keelbook").read_bytes()
    assert "Storm Gulls" in first
    assert printed("demo") == first
    assert (tmp_path / "demo.keelbook").read_bytes() == stored


def test_what_the_demo_suggests_works_beside_another_campaign(campaign):
    tips = [line.strip().split("  ")[0] for line in run("demo").stderr.splitlines() if line.startswith("  ")]
    assert len(tips) > 2
    for tip in tips:
        assert printed(shlex.join(shlex.split(tip)[1:]))


def test_with_no_campaign_the_message_says_how_to_start(tmp_path):
    result = run("log")
    assert result.exit_code == 1 and "keelbook init" in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_the_flag_beats_the_variable_which_beats_the_folder(campaign, monkeypatch):
    assert printed("checkpoint").strip() == campaign.checkpoint()
    printed("-f other.keelbook init")
    several = run("checkpoint")
    assert several.exit_code == 1 and "club.keelbook, other.keelbook" in several.stderr
    monkeypatch.setenv("KEELBOOK_FILE", "other.keelbook")
    assert printed("checkpoint").strip() != campaign.checkpoint()
    assert printed("checkpoint", campaign.path).strip() == campaign.checkpoint()


def test_a_real_process_writes_utf8_whatever_the_code_page(tortuga, tmp_path):
    done = process("sheet", "черная ЛИЛИЯ", "--format", "json", folder=tmp_path, PYTHONIOENCODING="cp1252")
    assert (done.returncode, done.stderr) == (0, b"")
    assert json.loads(done.stdout.decode())["warband"] == "Чёрная лилия"


def test_a_real_process_refuses_a_broken_line_in_one_message(campaign, tmp_path):
    done = process("apply", "-", folder=tmp_path, stdin=b'{"do": "turn"}\n{"do":')
    assert (done.returncode, done.stdout, campaign.log()) == (1, b"", [])
    (message,) = done.stderr.splitlines()
    assert message.startswith(b"Line 2: This is not valid JSON")


def test_the_language_follows_the_system(tortuga, tmp_path):
    done = process("sheet", "Sea Hounds", folder=tmp_path, KEELBOOK_LANG="", LANGUAGE="ru_RU")
    assert "Капитан" in done.stdout.decode()


def test_the_first_help_page_is_russian_to_its_last_option(tmp_path):
    assert b"Show this" not in process("--lang", "ru", "--help", folder=tmp_path).stdout.replace(b"\n", b" ")


def test_a_file_that_would_not_be_found_is_named_in_the_next_step(tmp_path):
    assert 'keelbook -f "club" found' in run("init", "club").stderr


def test_a_campaign_file_given_to_restore_is_told_apart(tortuga, tmp_path):
    assert "not an archive. A backup" in complaint(f"restore '{tortuga.path}'", tmp_path / "back.keelbook")


def test_a_template_never_overwrites_a_roster(tmp_path):
    roster = tmp_path / "roster.csv"
    roster.write_text("filled in", "utf-8")
    result = CliRunner().invoke(cli, ["import", "--template", "-o", str(roster)])
    assert (result.exit_code, "already exists" in result.output) == (1, True)
    assert roster.read_text("utf-8") == "filled in"
