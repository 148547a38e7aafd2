"""The nouns that say that the word beside them is a piece of code: "the status command", "параметр depth"."""

import regex

from redraft.core.spans import Span
from redraft.markup.literals.pairs import LETTER

# By their stems in each language. An underscore is a space.
_OF_CODE = """
    (?:sub|sous-|sotto|unter)?(?:comm?and|befehl|kommando) opdracht polecen команд コマンド 命令
    opti[oe]n? opci[oó]n opzion opç opcj опци オプション 选项 選項 flag schalter флаг
    param[eè]t parámet parâmet параметр パラメータ 参数 參數 argument argoment аргумент 引数
    keyword schlüsselw (?:cl[ée]|clave|chiave|chave)s?\\b sleutelwoord trefwoord kluczow ключевое_слово
    キーワード 关键字 關鍵字 att?ribut atrybut атрибут 属性
    propert eigenschaft propri[eé] propiedad eigenschap właściwoś свойств プロパティ
    variab variáv zmienn переменн 変数 变量 dire[ck]?t?tiv dyrektyw директив
    [ck]lass? класс クラス 类 f[uo]n[ck]t?[ijç] funzion funç функци 関数 函数 m[eé]th?od метод メソッド 方法
    statement anweisung instru[ck] istruzion instruç sentencia оператор инструкци ステートメント 语句
"""
# These also go with the labels of a screen, which have a capital and get translated.
_OF_DATA = """
    field feld champ campo veld pol[eua]\\b пол[еяю]\\b フィールド 字段
    column spalte colonn coluna kolom kolumn столб 列
    value wert valeur valor waarde wartoś значени 値 值 key ключ klucz sleutel キー 键
    se[ck]t?[cji] sezion seç abschnitt раздел セクション header en-tête nagłów заголов ヘッダー
    tags?\\b тег balise etiqueta znacznik タグ 标签 [eé]l[eé]ment элемент 要素 元素
"""


def _stems(*tables: str) -> str:
    return "(?i:" + "|".join(stem.replace("_", " ") for table in tables for stem in table.split()) + ")"


def _around(stems: str) -> regex.Pattern[str]:
    """It matches at a word's start if such a noun is before or after the word."""
    return regex.compile(rf"(?<=(?<![{LETTER}]){stems}\p{{L}}{{0,4}}? ?)|[{LETTER}]++[ -]?{stems}")


_NOUN = regex.compile(rf"{_stems(_OF_CODE)}\w{{0,4}}")
_AROUND_LOWER_CASE, _AROUND_CAPITALISED = _around(_stems(_OF_CODE, _OF_DATA)), _around(_stems(_OF_CODE))


def is_naming_noun(word: str) -> bool:
    return bool(_NOUN.fullmatch(word))


def is_named(text: str, word: Span) -> bool:
    return bool((_AROUND_LOWER_CASE if text[word.start].islower() else _AROUND_CAPITALISED).match(text, word.start))
