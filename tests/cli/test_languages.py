"""The player's commands in English, Hungarian and Japanese."""

import json
import re
from collections import Counter

import pytest
from rich.cells import cell_len

from nlk import read_record
from nlk.bots import BOT_NAMES
from nlk.cli import COMMANDS
from nlk.languages import LANGUAGES, Words
from nlk.record.typed import plain
from nlk.rules import full_deck
from nlk.terminal.vocabulary import AT_THE_TABLE, IN_A_REPLAY, Vocabulary
from tests.cli.test_commands import RECORD, nlk
from tests.cli.test_play import moves, play, saved
from tests.helpers import FIXTURES, collecting, shedding

NAMES = ("Anna", "Béla", "さくら", "Bela")


def english_in(text, *allowed):
    """Latin words, but for commands, options and what is allowed. Japanese has none."""
    text = re.sub(r"--?[\w-]+|\[[a-z|]+\]|nlk( \w+)?|\S*[/.]\w+\S*|[0-9a-f]{64}", " ", text)
    return set(re.findall("[A-Za-z]*[a-z]{2,}", text)) - {"Enter", *allowed}


@pytest.mark.parametrize("prompt", [AT_THE_TABLE, IN_A_REPLAY])
@pytest.mark.parametrize("language", LANGUAGES)
def test_no_word_has_two_meanings(language, prompt):
    vocabulary = Vocabulary(Words(language))
    counts = Counter(word for meaning in prompt for word in vocabulary.spellings(meaning))
    counts.update(str(card).lower() for card in full_deck(9))
    assert [word for word, count in counts.items() if count > 1] == []


@pytest.mark.parametrize(
    ("language", "typed", "move"),
    [
        *(("ja", typed, "draw") for typed in ("引く", "ひく", "ﾋｸ", "hiku", "ｄ", "draw")),
        *(("hu", typed, "draw") for typed in ("húz", "huz", "HÚZ", "hu\u0301z", "z", "d")),
        *(
            ("ja", typed, "give:2")
            for typed in ("渡す 2", "わたす２", "２", "席2に渡す", "さくらに渡す")
        ),
        *(("hu", typed, "give:2") for typed in ("átad 2", "atad 2", "a2", "átad さくら", "give 2")),
        ("hu", "átad Béla", "give:1"),
        ("hu", "átad Bela", "give:3"),
        ("hu", "átad Annának", "give:0"),
        ("en", "give to seat 1", "give:1"),
        ("en", "Give 9♥ to Béla", "give:1"),
        ("ja", "9♥をさくらに渡す", "give:2"),
        ("ja", "9♥を残す", "keep"),
        ("en", "draw 7h", "draw:7h"),
        *(("ja", typed, "Th") for typed in ("ハートの10", "♥１０を出す", "出す 10h")),
        *(("hu", typed, "Qs") for typed in ("pikk dáma", "pikk dama", "üt qs", "Q♠")),
        *(("hu", typed, "Ad") for typed in ("ad", "a♦", "a d", "káró ász")),
        ("en", "play ace of spades", "As"),
        ("ja", "とる", "take"),
        ("hu", "m", "keep"),
    ],
)
def test_moves_as_players_type_them(language, typed, move):
    view = collecting("9h|8c|8s|8d")
    assert str(Vocabulary(Words(language)).read_move(plain(typed), view, NAMES)) == move


def test_a_whole_deal_in_japanese_has_no_english_and_fits_the_screen(tmp_path, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "ja")
    cards = [card.face for card in full_deck(4)]
    typed = "ヘルプ\nえ\n" + "引く\n残す\n" * 8 + "\n".join([*cards, "取る", ""]) * 150
    output = play(
        tmp_path / "g.nlk", "--seed", 1, "--deals", 1, "--bot", "greedy", typed=typed
    ).output
    record = read_record(tmp_path / "g.nlk")
    assert record.match.deals[0].result
    assert record.names == ("プレイヤー", "ボット1", "ボット2", "ボット3")
    assert "あなたの手札" in output
    assert english_in(re.sub("> .*", "", output)) == set()
    assert max(map(cell_len, output.split("保存先")[0].splitlines())) <= 80


def test_one_person_is_called_you_and_several_by_name(tmp_path):
    alone = play("--name", "Anna", "--seed", 1, "--bot", "greedy", typed="d\nk\nconcede\n").output
    assert all(text in alone for text in ("You draw", "You keep", "You concede, and lose."))
    assert "Anna draws" in play(saved(tmp_path, collecting("9h|8c|Qs|Ad")), typed="d\n").output


def test_wide_names_keep_the_columns_straight(tmp_path):
    path = saved(tmp_path, collecting("9h|8c|Qs|Ad"), NAMES)
    rows = [
        row
        for row in play(path, "--language", "ja").output.splitlines()
        if re.search("1  .[♣♦♥♠]", row)
    ]
    assert len(rows) == 4
    assert len({cell_len(row.rstrip()) for row in rows}) == 1


def test_commands_and_refusals_in_hungarian(tmp_path):
    path = saved(tmp_path, shedding("9c Th|Ac Ah|7d|8d", table="Jc"))
    typed = "9c\nsugo\nkőr 10\nvissza\nfelvesz\nfelad\nnem\n"
    output = play(path, "--language", "hu", typed=typed).output
    assert all(text in output for text in ("9♣ nem üti ezt: J♣.", "Bármikor", "Visszavonva."))
    assert output.endswith("--language hu\n")
    assert (moves(path), read_record(path).match.losses) == (["take"], (0, 1, 0, 0))


@pytest.mark.parametrize("command", [(), ("play",), ("replay",), ("review",), ("rules",)])
def test_help_is_translated_and_fits(command):
    output = nlk(*command, "--help", "--language", "ja").output
    values = ("best", "standard", "literal", "table", "played", "bottom", "lowest", "text", "html")
    assert output.startswith("使い方：")
    bots = (*BOT_NAMES, "nodes", "network", "module", "Class")
    assert english_in(output, "Parquet", *COMMANDS, *values, *bots) == set()
    assert max(map(cell_len, output.splitlines())) <= 80


def test_the_nearest_choice_of_language_wins(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "hu")
    assert "szabályai" in nlk("rules").output
    assert "ルール" in nlk("--language", "ja", "rules").output
    assert "Ruling" in nlk("--language=ja", "rules", "--language=EN").output


def test_japanese_rules_fill_their_lines():
    lines = nlk("rules", "--language", "ja").output.splitlines()
    assert max(map(cell_len, lines)) <= 80
    assert not [line for line in lines if line.strip().startswith(("。", "、"))]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "コマンドを指定してください。"),
        ("paly", "'paly'というコマンドはありません。もしかして：play"),
        ("play --playrs 4", "--playrsというオプションはありません。もしかして：--players"),
        ("play --players 3", "--playersには4〜9の整数を"),
        ("play --deals 0", "--dealsには1以上の整数を"),
        ("play --seed x", "--seedには整数を"),
        ("play --seed", "--seedには値が必要です。"),
        ("play --watch=1", "--watchには値を付けられません。"),
        ("play --take top", "--takeには次のどれかを指定してください：bottom、lowest。"),
        ("play .", "FILEには、フォルダーではなく"),
        ("play --name=", "名前は空にできません。"),
        ("play --watch --name x", "--watchはボットだけの対戦なので"),
        ("play --resume", "再開できるゲームがありません。"),
        ("replay", "FILEを指定してください。"),
        ("replay a b", "余分な引数があります：b"),
        ("replay nowhere.nlk", "nowhere.nlk: ファイルを読み込めません。そのファイル"),
        ("replay record-v1.nlk --deal 9", "第9ゲームはありません。"),
        ("review record-v1.nlk --seat 4", "席4はありません。"),
        ("review tables-v1.sql", "1行目。NLKの棋譜ではありません。"),
    ],
)
def test_bad_arguments_are_refused_in_the_players_language(arguments, message, monkeypatch):
    monkeypatch.chdir(FIXTURES)
    result = nlk("--language", "ja", *arguments.split())
    assert result.exit_code in (1, 2)
    assert re.search(f"^エラー：.*{re.escape(message)}", result.stderr, re.M)


def test_a_records_unknown_bot_and_an_interruption_are_told_in_hungarian(tmp_path, monkeypatch):
    path = tmp_path / "game.nlk"
    path.write_bytes(RECORD.read_bytes().replace(b"greedy", b"oracle"))
    assert "Hiba: Nincs ilyen nevű gép: 'oracle'." in play(path, "--language", "hu").stderr

    def interrupt(_words):
        raise KeyboardInterrupt

    monkeypatch.setattr("nlk.cli.review.wait_for_engine", interrupt)
    result = nlk("review", path, "--language", "hu")
    assert (result.exit_code, result.stderr) == (1, "\nMegszakítva.\n")


def test_a_replay_in_japanese_shows_the_undos():
    arguments = ("replay", FIXTURES / "record-v2.nlk", "--language", "ja")
    output = nlk(*arguments).output
    assert output.count("待ったが2回ありました") == 1
    assert english_in(output.replace("Béla", ""), "Sunday", "evening", "Anna", "Bot") == set()
    stepped = nlk(*arguments, "--step", typed="３\n戻る\n終了\n").output
    assert re.findall(r"^ +(\d+)\. ", stepped, re.M) == ["3", "2"]


def test_a_review_is_translated_for_people_and_not_for_programs(tmp_path, monkeypatch):
    path = saved(tmp_path, shedding("7c Ad|8c||"))
    output = play(path, "--hints", "--warn", "--language=ja", typed="ヒント\n7c\nはい\n8c\n").output
    assert "最善：A♦を出す。負ける確率0%。（確定）" in output
    assert "負ける確率が100ポイント上がります" in output

    output = nlk("review", path, "--language", "ja").output
    assert "1. Anna：7♣を出す。大悪手。より良い手：A♦を出す（100ポイント差）。（確定）" in output
    page = nlk("review", path, "--format", "html", "--language", "ja").output
    assert '<html lang="ja" data-language="ja">' in page
    data = json.loads(nlk("review", path, "--format", "json", "--language", "ja").output)
    assert data == json.loads(nlk("review", path, "--format", "json").output)

    answers = iter([False, False, True, True])
    monkeypatch.setattr("nlk.engine.is_compiled", lambda: False)
    monkeypatch.setattr("nlk.engine.is_ready", lambda: next(answers))
    assert "コンパイルしています" in nlk("review", path, "--language", "ja").stderr


def test_commands_for_programs_stay_in_english(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "ja")
    assert "position is missing" in nlk("engine", "--bot=greedy", typed='{"op":"legal"}\n').output
