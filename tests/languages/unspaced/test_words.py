"""Finding terms and words in Japanese and Chinese, as the target and as the source."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from redraft import Editor, Entry
from redraft.core.language_tags import Languages
from redraft.core.ports import Site
from redraft.editing.loading import encoder_models
from redraft.languages.lookup import language_for
from redraft.terms.index import TermIndex
from redraft.terms.matching import matcher_for

FORMS = [
    ("ja", "印刷する", "印刷できず、印刷の設定を変えた。", "印刷でき 印刷"),
    ("ja", "貼り付ける", "貼り付けられない図の貼り付けを試す。", "貼り付けられ 貼り付け"),
    ("ja", "書き出し", "図を書き出せば終わる。", "書き出せば"),
    ("ja", "開く", "開発を開始し、窓を開いた。", "開いた"),
    ("ja", "古い", "古くない中古の品", "古く"),
    ("ja", "安全な", "安全に運ぶ。", "安全"),
    ("ja", "サーバ", "サーバーを止める。", "サーバー"),
    ("ja", "プリンター", "プリンタを止める。", "プリンタ"),
    ("ja", "ビル", "ビールを飲む。", ""),
    ("ja", "ログ", "カタログにログインし、ログサーバーを見る。", "ログ"),
    ("ja", "キー", "キーボードのショートカットキー", "キー"),
    ("ja", "ダイアログボックス", "ダイアログ ボックスを閉じる。", "ダイアログ_ボックス"),
    ("ja", "本", "日本の本", "本"),
    ("ja", "領収", "領収書を出す。", ""),
    ("ja", "ファイル", "ファイル名を変える。", "ファイル"),
    ("ja", "USBメモリ", "ＵＳＢ メモリーを抜く。", "ＵＳＢ_メモリー"),
    ("zh", "服务", "服务器上的服务已停止。", "服务"),
    ("zh", "用户", "输入用户名。", "用户"),
    ("zh", "系统", "操作系统已更新。", "系统"),
    ("zh", "和服", "产品和服务", ""),
    ("zh", "資料", "資料夾裡的資料", "資料"),
    ("zh", "有效的", "名称有效。", "有效"),
    ("zh", "IP地址", "输入 IP 地址。", "IP_地址"),
    ("zh", "用户", "請輸入用戶名稱。", "用戶"),
    ("zh", "ID", "选择 VIDEO。", ""),
]


@pytest.mark.parametrize(("code", "term", "text", "expected"), FORMS)
def test_a_target_is_found_in_its_forms_and_not_inside_other_words(code, term, text, expected):
    found = language_for(code).find(Entry("term", term), text)
    assert [span.of(text).replace(" ", "_") for span in found] == expected.split()


@pytest.mark.parametrize(("code", "term", "text", "expected"), FORMS)
def test_a_source_is_matched_at_the_same_places(code, term, text, expected):
    entry = Entry(term, "term", case_sensitive=False)
    terms = matcher_for(Languages(code, "en")).match(text, [TermIndex([entry])])
    starts = [occurrence.span.start for found in terms for occurrence in found.occurrences]
    assert starts == [span.start for span in language_for(code).find(Entry("term", term), text)]


@pytest.mark.parametrize(
    ("code", "term", "text", "is_found"),
    [
        ("ja", "行", "空行を消す。", True),
        ("ja", "行", "銀行へ急ぐ。", False),
        ("ja", "リスト", "リストボックスを開く。", True),
        ("ja", "データ", "データベースを開く。", False),
        ("ja", "使用可能", "この回線は使用できません。", True),
        ("ja", "正しくない", "値が正しくありません。", True),
        ("ja", "名前", "レイヤー名を変える。", True),
        ("ja", "名前", "署名を変える。", False),
        ("zh", "颜色", "选择前景色。", True),
        ("zh", "颜色", "选择色彩和角色。", False),
        ("zh", "使用", "它用于导出。", True),
        ("zh", "键", "设置快捷键。", True),
        ("zh", "键", "这是关键。", False),
        ("zh", "栏", "隐藏工具栏。", True),
        ("zh", "用户", "请输入用戶名称。", False),
    ],
)
def test_a_target_counts_within_a_word_or_in_another_spelling_only_if_it_is_plain_to_see(code, term, text, is_found):
    assert bool(language_for(code).find(Entry("term", term), text)) == is_found


def test_a_negated_word_of_the_source_is_not_the_term():
    assert not matcher_for(Languages("ja", "en")).match("列を非表示にする", [TermIndex([Entry("表示", "display")])])


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        (
            "ja",
            "新しいネットワークプリンターの設定画面を開いてください。",
            "新しい ネットワーク プリンター 設定 画面 開いて",
        ),
        ("ja", "担当者は見積書を書き出せません。", "担当者 見積書 書き出せ"),
        ("zh", "请在操作系统的控制器中输入用户名。", "操作 系统 控制器 输入 用户 名"),
        ("zh", "這個軟體無法開啟資料夾。", "軟體 開啟 資料夾"),
    ],
)
def test_units_are_the_parts_of_compounds_without_particles(code, text, expected):
    units = language_for(code).units(text, encoder_models().analyser)
    assert [unit.span.of(text) for unit in units if unit.is_content] == expected.split()


SCRAPS = st.lists(
    st.sampled_from([*"見開高保存的地不一个おをにのなーッ・ ～a1。\ufffc\n", "する", "ます", "いて", "キー"]),
    min_size=1,
    max_size=7,
)


@settings(max_examples=150)
@given(st.sampled_from(["ja", "zh"]), SCRAPS.map("".join), SCRAPS.map("".join).filter(str.strip))
def test_any_term_in_any_text_gives_changes_within_the_text(code, text, target):
    language, analyser, entry = language_for(code), encoder_models().analyser, Entry(target, target)
    matcher_for(Languages(code, "en")).match(text, [TermIndex([entry])])
    spans = [unit.span for unit in language.units(text, analyser) if unit.is_content] + language.find(entry, text)
    for span in spans:
        for repair in language.grammar(analyser).repairs(entry, text, Site(span)):
            assert all(0 <= start <= end <= len(text) for (start, end), _ in repair.changes)


@pytest.mark.parametrize(("wanted", "forbidden"), [("サーバー", "サーバ"), ("サーバ", "サーバー")])
def test_a_glossary_can_forbid_one_spelling_of_a_loanword(wanted, forbidden):
    glossary = [Entry("server", wanted), Entry("server", forbidden, forbidden=True)]
    result = Editor.load(target_lang="ja").edit("Restart the server.", f"{forbidden}を再起動します。", glossary)
    assert result.output == f"{wanted}を再起動します。"
